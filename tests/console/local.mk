check_PROGRAMS += test-console
test_console_LDADD = $(console_libs) $(BOOST_TEST_LIBS)
test_console_SOURCES = tests/main.cpp \
  tests/console/console_test.cpp \
  tests/console/questions_test.cpp \
  tests/console/screen_map_test.cpp \
  tests/console/screen_windows_test.cpp \
  tests/console/console_run.hpp \
  tests/console/screen_run.hpp

screen_test = tests/console/full_screen_test.py
TESTS += $(screen_test) tests/console/terminal_test.py
EXTRA_DIST += $(screen_test) tests/console/terminal_test.py tests/console/tmux_terminal.py \
  $(wildcard $(srcdir)/tests/console/screens/*.txt)

.PHONY: screens
screens: civrules$(EXEEXT)
	@$(AM_TESTS_ENVIRONMENT) RECORD=1 python3 -B '$(srcdir)/$(screen_test)' Screens
