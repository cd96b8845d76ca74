noinst_LIBRARIES += libscript.a
script_libs = libscript.a $(game_libs) $(LUA_LIBS)

nodist_libscript_a_SOURCES = src/script/api/batch.cpp src/script/batch.cpp \
  src/script/lua/batch.cpp src/script/built_in_lua.cpp

built_in_lua = data/script/library.lua data/script/api.lua data/script/variables.lua
EXTRA_DIST += $(built_in_lua)
CLEANFILES += src/script/built_in_lua.cpp

src/script/built_in_lua.cpp: $(built_in_lua)
	$(AM_V_GEN)$(MKDIR_P) src/script && { \
	  echo '#include "script/built_in_lua.hpp"'; \
	  for name in $(basename $(notdir $(built_in_lua))); do \
	    printf 'constinit const std::string_view civrules::script::%s_lua = R"lua(' $$name; \
	    cat "$(srcdir)/data/script/$$name.lua"; echo ')lua";'; \
	  done; } > $@
