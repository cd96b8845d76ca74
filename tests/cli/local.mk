cli_tests = \
  tests/author/check_test.py \
  tests/cli/program_test.sh \
  tests/cli/runner_test.sh \
  tests/cli/scenarios_test.sh

TESTS += $(cli_tests)
EXTRA_DIST += $(cli_tests) \
  tests/author/language.scenario \
  tests/author/toll.ruleset \
  tests/cli/harness.sh
