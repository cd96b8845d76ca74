check_PROGRAMS += test-command
test_command_LDADD = libai.a $(command_libs) $(BOOST_TEST_LIBS)
test_command_SOURCES = tests/main.cpp \
  tests/command/command_test.cpp \
  tests/command/hearth.hpp
