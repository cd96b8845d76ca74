check_PROGRAMS += test-command
test_command_LDADD = libai.a $(store_libs) $(BOOST_TEST_LIBS)
test_command_SOURCES = tests/main.cpp \
  tests/command/aliases_test.cpp \
  tests/command/caravan_styles_test.cpp \
  tests/command/command_test.cpp \
  tests/command/hearth.hpp
