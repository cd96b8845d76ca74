check_PROGRAMS += test-game
test_game_LDADD = $(command_libs) $(BOOST_TEST_LIBS)
test_game_SOURCES = tests/main.cpp \
  tests/game/game_test.cpp \
  tests/game/random_commands_test.cpp

game_tests = tests/game/stock_turn_test.py tests/game/tech_cost_test.py
TESTS += $(game_tests)

# tests/cli/scenarios_test.sh runs the scenarios.
EXTRA_DIST += $(game_tests) \
  tests/game/actions.scenario \
  tests/game/cities.scenario \
  tests/game/events.scenario \
  tests/game/extremes.ruleset \
  tests/game/extremes.scenario \
  tests/game/conveniences.ruleset \
  tests/game/nature.scenario \
  tests/game/outcomes \
  tests/game/outcomes.scenario \
  tests/game/realm.scenario \
  tests/game/topology.scenario \
  tests/game/units.scenario \
  tests/game/witness
