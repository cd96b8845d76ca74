noinst_LIBRARIES += libstore.a
store_libs = libstore.a $(command_libs) $(load_libs) $(SQLITECPP_LIBS) $(IOSTREAMS_LIBS)

nodist_libstore_a_SOURCES = src/store/freeciv/batch.cpp src/store/batch.cpp
EXTRA_libstore_a_SOURCES = \
  src/store/database.hpp \
  src/store/freeciv/decompress.cpp src/store/freeciv/decompress.hpp \
  src/store/freeciv/layers.hpp \
  src/store/freeciv/map.cpp \
  src/store/freeciv/memories.cpp \
  src/store/freeciv/players.cpp \
  src/store/freeciv/reader.cpp src/store/freeciv/reader.hpp \
  src/store/freeciv/save.cpp src/store/freeciv/save.hpp \
  src/store/legend.cpp src/store/legend.hpp \
  src/store/mirrored_database.cpp src/store/mirrored_database.hpp \
  src/store/packing.cpp src/store/packing.hpp \
  src/store/results_file.cpp src/store/results_file.hpp \
  src/store/rules_source.cpp src/store/rules_source.hpp \
  src/store/save_file.cpp src/store/save_file.hpp \
  src/store/save_tables.cpp src/store/save_tables.hpp \
  src/store/schema.hpp \
  src/store/seat_record.hpp \
  src/store/state_check.cpp src/store/state_check.hpp \
  src/store/study_records.cpp src/store/study_records.hpp

# In order of format.
save_migrations = data/migrations/saved-game-1.sql data/migrations/saved-game-2.sql
results_schema = data/migrations/results-1.sql data/migrations/results-2.sql
EXTRA_DIST += $(save_migrations) $(results_schema)
nodist_libstore_a_SOURCES += src/store/schema.cpp
CLEANFILES += src/store/schema.cpp

src/store/schema.cpp: $(save_migrations) $(results_schema)
	$(AM_V_GEN)$(MKDIR_P) src/store && { \
	  echo '#include "store/schema.hpp"'; \
	  echo 'constexpr std::string_view steps[] = {'; \
	  for file in $(save_migrations); do \
	    echo 'R"sql('; cat "$(srcdir)/$$file"; echo ')sql",'; \
	  done; \
	  echo '};'; \
	  echo 'constinit const std::span<const std::string_view> civrules::store::migrations = steps;'; \
	  echo 'constinit const std::string_view civrules::store::results_schema = R"sql('; \
	  (cd "$(srcdir)" && cat $(results_schema)); echo ')sql";'; \
	} >$@
