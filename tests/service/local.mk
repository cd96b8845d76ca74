service_tests = \
  tests/service/compatibility_test.py \
  tests/service/concurrency_test.py \
  tests/service/formulas_test.py \
  tests/service/game_test.py \
  tests/service/names_test.py \
  tests/service/protocol_test.py \
  tests/service/seat_tokens_test.py \
  tests/service/worlds_test.py
TESTS += $(service_tests)
EXTRA_DIST += $(service_tests) tests/service/serving.py \
  $(wildcard $(srcdir)/tests/service/openrpc-*.json.gz)
