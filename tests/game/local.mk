check_PROGRAMS += test-game
test_game_LDADD = $(script_libs) $(command_libs) $(BOOST_TEST_LIBS)
test_game_SOURCES = tests/main.cpp \
  tests/game/game_test.cpp \
  tests/game/random_commands_test.cpp \
  tests/game/setup_test.cpp

check_PROGRAMS += test-fog
test_fog_LDADD = libwire.a $(console_libs) $(BOOST_TEST_LIBS)
test_fog_SOURCES = tests/main.cpp \
  tests/engine/random_rules.cpp \
  tests/game/fog_answers.cpp tests/game/fog_answers.hpp \
  tests/game/fog_games.cpp tests/game/fog_games.hpp \
  tests/game/fog_secrets.cpp tests/game/fog_secrets.hpp \
  tests/game/fog_test.cpp \
  tests/game/observer_test.cpp

game_tests = tests/game/idle_choices_test.py tests/game/later_rules_test.py \
  tests/game/later_versions_test.py tests/game/limits_test.py tests/game/stock_turn_test.py \
  tests/game/tech_cost_test.py
TESTS += $(game_tests)

# tests/cli/scenarios_test.sh runs the scenarios.
EXTRA_DIST += $(game_tests) \
  tests/game/actions.scenario \
  tests/game/cities.scenario \
  tests/game/events.scenario \
  tests/game/extremes.ruleset \
  tests/game/extremes.scenario \
  tests/game/conveniences.ruleset \
  tests/game/fog.scenario \
  tests/game/nature.scenario \
  tests/game/outcomes \
  tests/game/outcomes.scenario \
  tests/game/realm.scenario \
  tests/game/rules_case.py \
  tests/game/topology.scenario \
  tests/game/units.scenario \
  tests/game/upheavals.ruleset \
  tests/game/witness
