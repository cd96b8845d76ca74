noinst_LIBRARIES += libload.a
load_libs = libload.a libsyntax.a $(rules_libs) $(INIH_LIBS)

# These are compiled in, so that the library needs no installed data.
built_in_rules = data/discoveries.ruleset data/dialects.ruleset
EXTRA_DIST += $(built_in_rules)
CLEANFILES += src/load/built_in_rules.cpp
nodist_libload_a_SOURCES = src/load/built_in_rules.cpp

src/load/built_in_rules.cpp: $(built_in_rules)
	$(AM_V_GEN)$(MKDIR_P) src/load && { \
	  echo '#include <string_view>'; \
	  echo 'namespace civrules::load {'; \
	  printf 'std::string_view built_in_discovery_rules() { return R"rules('; \
	  cat $(srcdir)/data/discoveries.ruleset; echo ')rules"; }'; \
	  printf 'std::string_view built_in_dialect_rules() { return R"rules('; \
	  cat $(srcdir)/data/dialects.ruleset; echo ')rules"; }'; \
	  echo '}'; } > $@

nodist_libload_a_SOURCES += src/load/batch.cpp src/load/steps/batch.cpp
EXTRA_libload_a_SOURCES = \
  src/load/amounts.cpp src/load/amounts.hpp \
  src/load/arguments.cpp src/load/arguments.hpp \
  src/load/cell_quantities.cpp src/load/cell_quantities.hpp \
  src/load/declarations.cpp src/load/declarations.hpp \
  src/load/discovery_words.hpp \
  src/load/expressions.cpp src/load/expressions.hpp \
  src/load/fields.cpp src/load/fields.hpp \
  src/load/files.cpp src/load/files.hpp \
  src/load/ignored.cpp src/load/ignored.hpp \
  src/load/ini_file.cpp src/load/ini_file.hpp \
  src/load/lexicon.hpp \
  src/load/list_checks.cpp src/load/list_checks.hpp \
  src/load/load.cpp src/load/load.hpp \
  src/load/loader.cpp src/load/loader.hpp \
  src/load/manifest.cpp \
  src/load/names.cpp src/load/names.hpp \
  src/load/outcome_tables.cpp src/load/outcome_tables.hpp \
  src/load/outcomes.cpp src/load/outcomes.hpp \
  src/load/outline.cpp src/load/outline.hpp \
  src/load/package.hpp \
  src/load/plugins.cpp \
  src/load/reading.hpp \
  src/load/recognition.cpp src/load/recognition.hpp \
  src/load/records.cpp src/load/records.hpp \
  src/load/requirement_lists.cpp \
  src/load/requirement_text.cpp \
  src/load/requirements.hpp \
  src/load/ruleset_folder.cpp \
  src/load/shelf.cpp src/load/shelf.hpp \
  src/load/steps.hpp \
  src/load/steps/actions.cpp \
  src/load/steps/cells.cpp \
  src/load/steps/cycle_checks.cpp \
  src/load/steps/definition_checks.cpp \
  src/load/steps/discoveries.cpp \
  src/load/steps/earlier_dialects.cpp \
  src/load/steps/effects.cpp \
  src/load/steps/formalities.cpp \
  src/load/steps/later_dialects.cpp \
  src/load/steps/nations.cpp \
  src/load/steps/parameters.cpp \
  src/load/steps/settings.cpp \
  src/load/steps/society.cpp \
  src/load/steps/terrain.cpp \
  src/load/steps/units.cpp \
  src/load/stock_plugins.cpp src/load/stock_plugins.hpp \
  src/load/stray_files.cpp src/load/stray_files.hpp \
  src/load/unread.cpp src/load/unread.hpp \
  src/load/vocabulary.cpp src/load/vocabulary.hpp \
  src/load/worlds_json.cpp src/load/worlds_json.hpp
