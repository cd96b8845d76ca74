check_PROGRAMS += test-capi
test_capi_LDADD = $(capi_libs) $(host_libs) $(BOOST_TEST_LIBS)
test_capi_LDFLAGS = $(capi_ldflags)
test_capi_SOURCES = tests/main.cpp \
  tests/capi/events_test.cpp \
  tests/capi/facts_test.cpp \
  tests/capi/host.cpp tests/capi/host.hpp \
  tests/capi/limits_test.cpp \
  tests/capi/random_test.cpp \
  tests/capi/stories_test.cpp

TESTS += tests/capi/install_test.sh
EXTRA_DIST += tests/capi/install_test.sh tests/capi/state-1.txt \
  contrib/hosts/minimal.c \
  contrib/hosts/rules/Discoveries/boats.json \
  contrib/hosts/rules/events.ruleset \
  contrib/hosts/rules/names.ruleset
