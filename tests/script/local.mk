script_tests = \
  tests/script/chaos_test.py \
  tests/script/rules_test.py \
  tests/script/sandbox_test.py \
  tests/script/stock_scripts_test.py \
  tests/script/tools_test.py \
  tests/script/variables_test.py

TESTS += $(script_tests)
EXTRA_DIST += $(script_tests) tests/script/script_case.py tests/script/chaos \
  tests/script/recorder.lua
