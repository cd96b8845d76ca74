check_PROGRAMS += test-capi
test_capi_LDADD = $(capi_libs) $(host_libs) $(BOOST_TEST_LIBS)
test_capi_LDFLAGS = $(capi_ldflags)
test_capi_SOURCES = tests/main.cpp \
  tests/capi/events_test.cpp \
  tests/capi/facts_test.cpp \
  tests/capi/formulas_test.cpp \
  tests/capi/host.cpp tests/capi/host.hpp \
  tests/capi/limits_test.cpp \
  tests/capi/missing_facts_test.cpp \
  tests/capi/random_test.cpp \
  tests/capi/stories_test.cpp

# The host of save_host_test.py. It is no test by itself.
EXTRA_PROGRAMS += save-host
check_DATA += save-host$(EXEEXT)
check-one: $(if $(findstring save_host,$(TEST)),save-host$(EXEEXT))
save_host_LDADD = $(import_libs) $(capi_libs)
save_host_LDFLAGS = $(capi_ldflags)
save_host_SOURCES = tests/capi/c_host.cpp tests/capi/c_host.hpp tests/capi/save_host.cpp

capi_tests = tests/capi/abi_test.sh tests/capi/install_test.sh tests/capi/save_host_test.py \
  tests/capi/server_test.py
TESTS += $(capi_tests)
EXTRA_DIST += $(capi_tests) tests/capi/state-1.txt $(wildcard $(srcdir)/tests/capi/released/*.gz)

# The example, for server_test.py. It finds the headers under their installed names.
EXTRA_PROGRAMS += example-server
check_DATA += example-server$(EXEEXT)
check-one: $(if $(findstring server_test,$(TEST)),example-server$(EXEEXT))
example_server_CPPFLAGS = -Iinclude
example_server_LDADD = $(capi_libs)
example_server_LDFLAGS = $(capi_ldflags)
nodist_example_server_SOURCES = tests/capi/example_server.cpp
CLEANFILES += tests/capi/example_server.cpp include/civrules
tests/capi/example_server.cpp: Makefile
	$(AM_V_GEN)$(MKDIR_P) include $(@D) && ln -sfn '$(abs_srcdir)/src/capi' include/civrules && \
	  printf '#include "%s"\n' $(abs_srcdir)/contrib/hosts/server/*.cpp >$@
