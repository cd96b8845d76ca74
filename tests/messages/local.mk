TESTS += tests/messages/kinds_test.py
EXTRA_DIST += tests/messages/kinds_test.py
