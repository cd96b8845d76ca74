noinst_LIBRARIES += libauthor.a
author_libs = libauthor.a libhelp.a $(wire_libs)

nodist_libauthor_a_SOURCES = src/author/export/batch.cpp src/author/lint/batch.cpp \
  src/author/batch.cpp src/author/odds/batch.cpp src/author/query/batch.cpp \
  src/author/reference/batch.cpp src/author/scenario/batch.cpp src/author/simulate/batch.cpp \
  src/author/new_plugin/batch.cpp src/author/diff/batch.cpp src/author/manual/batch.cpp \
  src/author/lsp/batch.cpp

# What `civrules new` copies.
new_plugin_parentdir = $(pkgdatadir)
nobase_dist_new_plugin_parent_DATA = \
  data/new-plugin/Discoveries/markets.json \
  data/new-plugin/fairs.ruleset \
  data/new-plugin/plugin.ini \
  data/new-plugin/tests/fairs.scenario.in

manual_assetsdir = $(pkgdatadir)/data/manual
dist_manual_assets_DATA = data/manual/manual.css data/manual/search.js

lua_runtime_parts = state requirements formulas outcomes targets events signals since_3_1 \
  since_3_2 choices discoveries markers
lua_runtime = $(lua_runtime_parts:%=data/export/%.lua)
EXTRA_DIST += $(lua_runtime)
nodist_libauthor_a_SOURCES += src/author/export/lua/runtime.cpp
CLEANFILES += src/author/export/lua/runtime.cpp

src/author/export/lua/runtime.cpp: $(lua_runtime)
	$(AM_V_GEN)$(MKDIR_P) src/author/export/lua && { \
	  echo '#include "author/export/lua/runtime.hpp"'; \
	  for part in $(lua_runtime_parts); do \
	    echo "constinit const std::string_view civrules::author::lua_runtime::$$part = R\"lua("; \
	    cat "$(srcdir)/data/export/$$part.lua"; echo ')lua";'; \
	  done; \
	} >$@

results_schema = data/migrations/results-1.sql data/migrations/results-2.sql \
  data/migrations/results-3.sql data/migrations/results-4.sql
EXTRA_DIST += $(results_schema)
nodist_libauthor_a_SOURCES += src/author/simulate/results_schema.cpp
CLEANFILES += src/author/simulate/results_schema.cpp

src/author/simulate/results_schema.cpp: $(results_schema)
	$(AM_V_GEN)$(MKDIR_P) src/author/simulate && { \
	  echo '#include "author/simulate/results_schema.hpp"'; \
	  echo 'constinit const std::string_view civrules::author::results_schema = R"sql('; \
	  (cd "$(srcdir)" && cat $(results_schema)); echo ')sql";'; \
	} >$@
