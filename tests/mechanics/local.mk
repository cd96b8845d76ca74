# It links no game, so it fails to build if a formula comes to need one.
check_PROGRAMS += test-mechanics
test_mechanics_LDADD = $(mechanics_libs) $(load_libs) $(BOOST_TEST_LIBS)
test_mechanics_SOURCES = tests/main.cpp \
  tests/mechanics/formulas_test.cpp \
  tests/mechanics/portable_math_test.cpp

# Our side of stock_chances_test.py. It is no test by itself.
EXTRA_PROGRAMS += action-trials
check_DATA = action-trials$(EXEEXT)
check-one: $(if $(findstring stock_chances,$(TEST)),action-trials$(EXEEXT))
action_trials_LDADD = $(match_libs)
action_trials_SOURCES = tests/mechanics/action_trials.cpp

mechanics_tests = tests/mechanics/later_units_test.py tests/mechanics/stock_actions_test.py \
  tests/mechanics/stock_chances_test.py
TESTS += $(mechanics_tests)
EXTRA_DIST += $(mechanics_tests) tests/mechanics/action_arena.py tests/mechanics/action_cases.py \
  tests/mechanics/chance_cases.py
