toolkit_tests = \
  tests/toolkit/diff_test.py \
  tests/toolkit/explain_test.py \
  tests/toolkit/manual_pages_test.py \
  tests/toolkit/new_test.py \
  tests/toolkit/odds_test.py \
  tests/toolkit/simulate_test.py

TESTS += $(toolkit_tests)
EXTRA_DIST += $(toolkit_tests) tests/toolkit/results-1.json tests/toolkit/results-1.sqlite.gz \
  tests/toolkit/results-2.json tests/toolkit/results-2.sqlite.gz tests/toolkit/results-3.json \
  tests/toolkit/results-3.sqlite.gz tests/toolkit/results-4.json \
  tests/toolkit/results-4.sqlite.gz tests/toolkit/ruleset_text.py
