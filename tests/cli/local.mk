cli_tests = \
  tests/author/check_scripts_test.py \
  tests/author/check_test.py \
  tests/cli/limits_test.py \
  tests/cli/outputs_test.py \
  tests/cli/program_test.sh \
  tests/cli/query_test.py \
  tests/cli/runner_test.sh \
  tests/cli/saved_as_test.py \
  tests/cli/scenarios_test.sh \
  tests/cli/shell_test.py \
  tests/cli/user_files_test.py

TESTS += $(cli_tests)
EXTRA_DIST += $(cli_tests) \
  tests/author/language.scenario \
  tests/author/toll.ruleset \
  tests/cli/harness.sh
