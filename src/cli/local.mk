bin_PROGRAMS += civrules
civrules_LDADD = libauthor.a $(service_libs) $(SPDLOG_LIBS) $(GRAPHVIZ_LIBS)

nodist_civrules_SOURCES = src/cli/batch.cpp

EXTRA_DIST += src/cli/build_info.cpp.in
nodist_civrules_SOURCES += src/cli/build_info.cpp
CLEANFILES += src/cli/build_info.cpp

src/cli/build_info.cpp: src/cli/build_info.cpp.in config.status
	$(AM_V_GEN)$(MKDIR_P) src/cli && sed -e 's|[@]version@|$(PACKAGE_VERSION)|' \
	  -e "s|[@]source@|$(abs_srcdir)|" -e "s|[@]data@|$(pkgdatadir)|" \
	  $(srcdir)/src/cli/build_info.cpp.in >$@

man1_MANS = civrules.1
CLEANFILES += civrules.1
civrules.1: civrules$(EXEEXT)
	$(AM_V_GEN)./civrules$(EXEEXT) reference --man >$@

completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = contrib/completion/civrules
