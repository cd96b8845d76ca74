# libcivrules. It links the layers' own archives, which are position-independent, so it needs no
# libtool. The first number changes only if programs built against it would break.
soname = libcivrules.so.1
installed_library = $(soname).0.0

noinst_PROGRAMS += libcivrules.so.1
# For programs of this tree that use it as a host would.
capi_libs = libcivrules.so.1
capi_ldflags = -Wl,-rpath,'$(abs_builddir)'

libcivrules_so_1_LDADD = libhost.a libengine.a $(load_libs)
libcivrules_so_1_LDFLAGS = -shared -Wl,-soname,$(soname) \
  -Wl,--version-script=$(srcdir)/src/capi/civrules.map
EXTRA_libcivrules_so_1_DEPENDENCIES = src/capi/civrules.map
nodist_libcivrules_so_1_SOURCES = src/capi/batch.cpp

pkginclude_HEADERS = src/capi/civrules.h
EXTRA_DIST += src/capi/build_info.cpp.in src/capi/civrules.map src/capi/civrules.pc.in

fill_in_places = sed -e 's|[@]version@|$(PACKAGE_VERSION)|' -e "s|[@]prefix@|$(prefix)|" \
  -e "s|[@]libdir@|$(libdir)|" -e "s|[@]includedir@|$(includedir)|" -e "s|[@]data@|$(pkgdatadir)|"

nodist_libcivrules_so_1_SOURCES += src/capi/build_info.cpp
CLEANFILES += src/capi/build_info.cpp
src/capi/build_info.cpp: src/capi/build_info.cpp.in config.status
	$(AM_V_GEN)$(MKDIR_P) src/capi && $(fill_in_places) $(srcdir)/src/capi/build_info.cpp.in >$@

.PHONY: install-library uninstall-library
install-exec-local: install-library
uninstall-local: uninstall-library

install-library: $(soname)
	$(MKDIR_P) "$(DESTDIR)$(libdir)/pkgconfig"
	$(INSTALL_PROGRAM_ENV) $(INSTALL_PROGRAM) $(soname) "$(DESTDIR)$(libdir)/$(installed_library)"
	ln -sf $(installed_library) "$(DESTDIR)$(libdir)/$(soname)"
	ln -sf $(soname) "$(DESTDIR)$(libdir)/libcivrules.so"
	$(fill_in_places) $(srcdir)/src/capi/civrules.pc.in >"$(DESTDIR)$(libdir)/pkgconfig/civrules.pc"
	chmod 644 "$(DESTDIR)$(libdir)/pkgconfig/civrules.pc"

uninstall-library:
	for file in $(installed_library) $(soname) libcivrules.so pkgconfig/civrules.pc; do \
	  rm -f "$(DESTDIR)$(libdir)/$$file"; \
	done
