# It links no game, so it fails to build if a formula comes to need one.
check_PROGRAMS += test-mechanics
test_mechanics_LDADD = $(mechanics_libs) $(load_libs) $(BOOST_TEST_LIBS)
test_mechanics_SOURCES = tests/main.cpp \
  tests/mechanics/formulas_test.cpp \
  tests/mechanics/portable_math_test.cpp

TESTS += tests/mechanics/stock_actions_test.py
EXTRA_DIST += tests/mechanics/action_cases.py tests/mechanics/stock_actions_test.py
