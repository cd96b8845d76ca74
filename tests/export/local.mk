export_tests = tests/export/agreement_test.py tests/export/default_script_test.py \
  tests/export/discoveries_test.py tests/export/events_test.py tests/export/folder_test.py \
  tests/export/markers_test.py tests/export/stories_test.py
TESTS += $(export_tests)
EXTRA_DIST += $(export_tests) tests/export/discovery_odds_test.py tests/export/exported.py \
  tests/export/prelude.lua
