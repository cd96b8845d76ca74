TESTS += tests/docs/manual_test.py
EXTRA_DIST += tests/docs/manual_test.py tests/docs/cookbook
