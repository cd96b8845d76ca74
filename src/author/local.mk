noinst_LIBRARIES += libauthor.a
author_libs = libauthor.a $(match_libs)

nodist_libauthor_a_SOURCES = src/author/export/batch.cpp src/author/lint/batch.cpp \
  src/author/batch.cpp src/author/odds/batch.cpp src/author/query/batch.cpp \
  src/author/reference/batch.cpp src/author/scenario/batch.cpp src/author/simulate/batch.cpp \
  src/author/starter/batch.cpp
EXTRA_libauthor_a_SOURCES = \
  src/author/export/additions.cpp \
  src/author/export/book.cpp src/author/export/book.hpp \
  src/author/export/definitions.cpp \
  src/author/export/export.cpp src/author/export/export.hpp \
  src/author/export/folder.cpp src/author/export/folder.hpp \
  src/author/export/lua_conditions.cpp src/author/export/lua_conditions.hpp \
  src/author/export/lua_outcomes.cpp src/author/export/lua_outcomes.hpp \
  src/author/export/lua_requirements.cpp src/author/export/lua_requirements.hpp \
  src/author/export/lua_runtime.hpp \
  src/author/export/lua_script.cpp src/author/export/lua_script.hpp \
  src/author/export/lua_text.cpp src/author/export/lua_text.hpp \
  src/author/export/manuscript.cpp src/author/export/manuscript.hpp \
  src/author/export/parameters.cpp \
  src/author/export/probes.cpp src/author/export/probes.hpp \
  src/author/export/refusals.cpp src/author/export/refusals.hpp \
  src/author/export/section_text.cpp src/author/export/section_text.hpp \
  src/author/export/standing_rules.cpp \
  src/author/export/steps.hpp \
  src/author/export/stock_keys.cpp src/author/export/stock_keys.hpp \
  src/author/export/stock_lists.cpp src/author/export/stock_lists.hpp \
  src/author/lint/allowances.cpp src/author/lint/allowances.hpp \
  src/author/lint/checks.hpp \
  src/author/lint/claims.cpp src/author/lint/claims.hpp \
  src/author/lint/clashes.cpp src/author/lint/clashes.hpp \
  src/author/lint/codes.hpp \
  src/author/lint/conditions.cpp \
  src/author/lint/contexts.cpp \
  src/author/lint/discoveries.cpp \
  src/author/lint/doubts.cpp src/author/lint/doubts.hpp \
  src/author/lint/event_effects.cpp \
  src/author/lint/event_loops.cpp \
  src/author/lint/findings.cpp src/author/lint/findings.hpp \
  src/author/lint/lint.cpp src/author/lint/lint.hpp \
  src/author/lint/negations.cpp \
  src/author/lint/progress.cpp \
  src/author/lint/reasoner.cpp src/author/lint/reasoner.hpp \
  src/author/lint/repeats.cpp \
  src/author/lint/sites.cpp src/author/lint/sites.hpp \
  src/author/lint/state.cpp \
  src/author/lint/subjects.cpp src/author/lint/subjects.hpp \
  src/author/markup.cpp src/author/markup.hpp \
  src/author/odds/odds.cpp src/author/odds/odds.hpp \
  src/author/query/questions.cpp src/author/query/questions.hpp \
  src/author/query/spreadsheet.cpp src/author/query/spreadsheet.hpp \
  src/author/query/tables.cpp src/author/query/tables.hpp \
  src/author/reference/reference.cpp src/author/reference/reference.hpp \
  src/author/scenario/coverage.cpp src/author/scenario/coverage.hpp \
  src/author/scenario/results.cpp src/author/scenario/results.hpp \
  src/author/scenario/runner.cpp src/author/scenario/runner.hpp \
  src/author/scenario/script.cpp src/author/scenario/script.hpp \
  src/author/scenario/stage.cpp src/author/scenario/stage.hpp \
  src/author/simulate/charts.cpp src/author/simulate/charts.hpp \
  src/author/simulate/findings.cpp src/author/simulate/findings.hpp \
  src/author/simulate/recorder.cpp src/author/simulate/recorder.hpp \
  src/author/simulate/report_page.cpp src/author/simulate/report_page.hpp \
  src/author/simulate/sample.cpp src/author/simulate/sample.hpp \
  src/author/simulate/study.cpp src/author/simulate/study.hpp \
  src/author/starter/starter.cpp src/author/starter/starter.hpp

# What `civrules new` copies.
starter_parentdir = $(pkgdatadir)
nobase_dist_starter_parent_DATA = \
  data/new-plugin/Discoveries/markets.json \
  data/new-plugin/fairs.ruleset \
  data/new-plugin/plugin.ini \
  data/new-plugin/tests/fairs.scenario.in

# Each uses the local names of those before it.
lua_runtime = data/export/state.lua data/export/requirements.lua data/export/outcomes.lua \
  data/export/events.lua data/export/signals.lua
EXTRA_DIST += $(lua_runtime)
nodist_libauthor_a_SOURCES += src/author/export/lua_runtime.cpp
CLEANFILES += src/author/export/lua_runtime.cpp

src/author/export/lua_runtime.cpp: $(lua_runtime)
	$(AM_V_GEN)$(MKDIR_P) src/author/export && { \
	  echo '#include "author/export/lua_runtime.hpp"'; \
	  echo 'constinit const std::string_view civrules::author::lua_runtime ='; \
	  for file in $(lua_runtime); do \
	    echo 'R"lua('; cat "$(srcdir)/$$file"; echo ')lua"'; \
	  done; \
	  echo ';'; \
	} >$@
