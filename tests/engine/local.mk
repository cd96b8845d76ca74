check_PROGRAMS += test-engine
test_engine_LDADD = $(load_libs) $(engine_libs) $(BOOST_TEST_LIBS)
test_engine_SOURCES = tests/main.cpp \
  tests/engine/compiled_test.cpp \
  tests/engine/discoveries_test.cpp \
  tests/engine/events_test.cpp \
  tests/engine/grid_test.cpp \
  tests/engine/random_rules.cpp tests/engine/random_rules.hpp \
  tests/engine/random_world.cpp tests/engine/random_world.hpp \
  tests/engine/tiny_world.hpp \
  tests/engine/world_test.cpp

check_PROGRAMS += test-proofs
test_proofs_LDADD = $(author_libs) $(BOOST_TEST_LIBS)
test_proofs_SOURCES = tests/main.cpp \
  tests/engine/proofs_test.cpp \
  tests/engine/random_rules.cpp \
  tests/engine/random_world.cpp

engine_tests = \
  tests/engine/formulas_test.py \
  tests/engine/game_limits_test.py \
  tests/engine/rounds_test.py \
  tests/engine/stories_test.py
TESTS += $(engine_tests)
EXTRA_DIST += $(engine_tests) tests/engine/scenario_case.py
