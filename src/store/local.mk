noinst_LIBRARIES += libstore.a
store_libs = libstore.a $(command_libs) $(load_libs) $(SQLITECPP_LIBS)

nodist_libstore_a_SOURCES = src/store/batch.cpp

# In order of format.
save_migrations = data/migrations/saved-game-1.sql data/migrations/saved-game-2.sql \
  data/migrations/saved-game-3.sql data/migrations/saved-game-4.sql \
  data/migrations/saved-game-5.sql
EXTRA_DIST += $(save_migrations)
nodist_libstore_a_SOURCES += src/store/schema.cpp
CLEANFILES += src/store/schema.cpp

src/store/schema.cpp: $(save_migrations) src/store/local.mk
	$(AM_V_GEN)$(MKDIR_P) src/store && { \
	  echo '#include "store/schema.hpp"'; \
	  echo 'constexpr std::string_view steps[] = {'; \
	  for file in $(save_migrations); do \
	    echo 'R"sql('; cat "$(srcdir)/$$file"; echo ')sql",'; \
	  done; \
	  echo '};'; \
	  echo 'constinit const std::span<const std::string_view> civrules::store::migrations = steps;'; \
	} >$@
