editor_tests = \
  tests/editor/completion_test.py \
  tests/editor/diagnostics_test.py \
  tests/editor/navigation_test.py \
  tests/editor/neovim_test.py \
  tests/editor/protocol_test.py

TESTS += $(editor_tests)
EXTRA_DIST += $(editor_tests) tests/editor/editor_harness.py tests/editor/lsp_client.py \
  tests/editor/neovim_edits.lua
