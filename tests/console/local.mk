check_PROGRAMS += test-console
test_console_LDADD = $(console_libs) $(BOOST_TEST_LIBS)
test_console_SOURCES = tests/main.cpp \
  tests/console/console_test.cpp \
  tests/console/questions_test.cpp \
  tests/console/console_run.hpp

TESTS += tests/console/terminal_test.py
EXTRA_DIST += tests/console/terminal_test.py
