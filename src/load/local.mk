noinst_LIBRARIES += libload.a
load_libs = libload.a libsyntax.a $(rules_libs) $(INIH_LIBS)

# These are compiled in, so that the library needs no installed data.
built_in_rules = data/discoveries.ruleset data/dialects.ruleset
EXTRA_DIST += $(built_in_rules)
CLEANFILES += src/load/built_in_rules.cpp
nodist_libload_a_SOURCES = src/load/built_in_rules.cpp

src/load/built_in_rules.cpp: $(built_in_rules)
	$(AM_V_GEN)$(MKDIR_P) src/load && { \
	  echo '#include <string_view>'; \
	  echo 'namespace civrules::load {'; \
	  printf 'std::string_view built_in_discovery_rules() { return R"rules('; \
	  cat $(srcdir)/data/discoveries.ruleset; echo ')rules"; }'; \
	  printf 'std::string_view built_in_dialect_rules() { return R"rules('; \
	  cat $(srcdir)/data/dialects.ruleset; echo ')rules"; }'; \
	  echo '}'; } > $@

nodist_libload_a_SOURCES += src/load/batch.cpp src/load/checks/batch.cpp \
  src/load/steps/batch.cpp
