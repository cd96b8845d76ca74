service_tests = \
  tests/service/game_test.py \
  tests/service/protocol_test.py \
  tests/service/worlds_test.py
TESTS += $(service_tests)
EXTRA_DIST += $(service_tests) tests/service/serving.py
