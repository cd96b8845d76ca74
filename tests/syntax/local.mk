check_PROGRAMS += test-syntax
test_syntax_LDADD = $(syntax_libs) $(BOOST_TEST_LIBS)
test_syntax_SOURCES = tests/main.cpp \
  tests/syntax/section_file_test.cpp \
  tests/syntax/strings_test.cpp \
  tests/syntax/support.hpp
