store_tests = tests/store/freeciv_import_test.py tests/store/saved_games_test.py
TESTS += $(store_tests)
EXTRA_DIST += $(store_tests) tests/store/format-1.civrules.gz
