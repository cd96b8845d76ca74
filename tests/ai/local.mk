check_PROGRAMS += test-ai
test_ai_LDADD = $(ai_libs) $(load_libs) $(BOOST_TEST_LIBS)
test_ai_SOURCES = tests/main.cpp \
  tests/ai/behaviour_test.cpp \
  tests/ai/diplomacy_test.cpp \
  tests/ai/duel_fixture.cpp tests/ai/duel_fixture.hpp \
  tests/ai/later_versions_test.cpp \
  tests/ai/war_test.cpp \
  tests/ai/whole_game_test.cpp

TESTS += tests/ai/authors_rules_test.py tests/ai/levels_test.py
EXTRA_DIST += tests/ai/authors_rules_test.py tests/ai/levels_test.py
