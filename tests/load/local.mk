check_PROGRAMS += test-load
test_load_LDADD = $(load_libs) $(BOOST_TEST_LIBS)
test_load_SOURCES = tests/main.cpp \
  tests/load/dialect_test.cpp \
  tests/load/files_test.cpp \
  tests/load/language_test.cpp \
  tests/load/limits_test.cpp \
  tests/load/scripts_test.cpp \
  tests/load/server_test.cpp \
  tests/load/stock_plugins_test.cpp \
  tests/load/strictness_test.cpp \
  tests/load/tiny_ruleset.cpp tests/load/tiny_ruleset.hpp
