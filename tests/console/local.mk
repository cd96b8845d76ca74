check_PROGRAMS += test-console
test_console_LDADD = $(console_libs) $(BOOST_TEST_LIBS)
test_console_SOURCES = tests/main.cpp \
  tests/console/console_test.cpp
