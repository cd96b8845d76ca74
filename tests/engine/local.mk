check_PROGRAMS += test-engine
test_engine_LDADD = $(engine_libs) $(BOOST_TEST_LIBS)
test_engine_SOURCES = tests/main.cpp \
  tests/engine/compiled_test.cpp \
  tests/engine/grid_test.cpp \
  tests/engine/random_rules.cpp tests/engine/random_rules.hpp \
  tests/engine/random_world.cpp tests/engine/random_world.hpp
