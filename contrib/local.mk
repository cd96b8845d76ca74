# Targets for contributors: see CONTRIBUTING.md.
EXTRA_DIST += CONTRIBUTING.md contrib/civrules.service contrib/compile-commands.py \
  contrib/fetch-freeciv
EXTRA_DIST += contrib/editors/emacs.el contrib/editors/helix.toml contrib/editors/neovim.lua \
  contrib/editors/vscode/extension.js contrib/editors/vscode/package.json

# The example hosts, with their rules.
examplesdir = $(docdir)/examples
dist_examples_DATA = contrib/hosts/host.py contrib/hosts/minimal.c
example_rulesdir = $(examplesdir)/rules
dist_example_rules_DATA = contrib/hosts/rules/events.ruleset contrib/hosts/rules/names.ruleset
example_discoveriesdir = $(example_rulesdir)/Discoveries
dist_example_discoveries_DATA = contrib/hosts/rules/Discoveries/boats.json
example_serverdir = $(examplesdir)/server
dist_example_server_DATA = contrib/hosts/server/CMakeLists.txt contrib/hosts/server/Makefile \
  contrib/hosts/server/house-rules.ruleset $(wildcard $(srcdir)/contrib/hosts/server/*.?pp)

# Editors look up the file that is open, so this lists the files themselves and not their batches.
.PHONY: compile_commands.json
CLEANFILES += compile_commands.json
compile_commands.json:
	$(AM_V_GEN)python3 '$(srcdir)/contrib/compile-commands.py' \
	  $(addprefix $(srcdir)/,$(filter %.cpp,$(written_sources))) \
	  $(wildcard $(srcdir)/tests/*.cpp $(srcdir)/tests/*/*.cpp) \
	  -- $(filter-out $(BATCH_CXXFLAGS) $(WERROR_CXXFLAGS),$(CXXCOMPILE)) >$@

# make check-one TEST=FILE [CASE=PART_OF_A_NAME] builds only what that test needs, and runs it.
# A C++ test is named by its program, or by any of that program's files.
program_of_test = $(firstword $(foreach program,$(check_PROGRAMS),\
  $(if $(filter $(TEST),$(program) $($(subst -,_,$(program))_SOURCES)),$(program))))
test_command.py = $(PY_LOG_COMPILER) '$(abs_srcdir)/$(TEST)' $(if $(CASE),-k '$(CASE)')
test_command.sh = '$(abs_srcdir)/$(TEST)'
test_command.scenario = ./civrules$(EXEEXT) test '$(srcdir)/$(TEST)'
run_test = $(if $(program_of_test),\
  ./$(program_of_test) $(if $(CASE),--run_test='*$(CASE)*:*/*$(CASE)*'),\
  $(or $(test_command$(suffix $(TEST))),\
    $(error TEST must name a test, such as tests/x/y_test.py)))

.PHONY: check-one
check-one: $(or $(program_of_test),civrules$(EXEEXT))
	@$(AM_TESTS_ENVIRONMENT) $(run_test)
