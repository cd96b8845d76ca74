# libcivrules. It links the layers' own archives, which are position-independent, so it needs no
# libtool. The first number changes only if programs built against it would break.
soname = libcivrules.so.1
installed_library = $(soname).1.0

noinst_PROGRAMS += libcivrules.so.1
# For programs of this tree that use it as a host would.
capi_libs = libcivrules.so.1
capi_ldflags = -Wl,-rpath,'$(abs_builddir)'

capi_sources = src/capi/batch.cpp src/capi/build_info.cpp
libcivrules_so_1_LDADD = libhost.a libmechanics.a libmessages.a libengine.a $(load_libs)
libcivrules_so_1_LDFLAGS = -shared -Wl,-soname,$(soname) \
  -Wl,--version-script=$(srcdir)/src/capi/civrules.map
EXTRA_libcivrules_so_1_DEPENDENCIES = src/capi/civrules.map
nodist_libcivrules_so_1_SOURCES = $(capi_sources)

lib_LIBRARIES = libcivrules.a
nodist_libcivrules_a_SOURCES = $(capi_sources)
layer_objects = $(libhost_a_OBJECTS) $(libmechanics_a_OBJECTS) $(libmessages_a_OBJECTS) \
  $(libengine_a_OBJECTS) $(libload_a_OBJECTS) $(libsyntax_a_OBJECTS) $(librules_a_OBJECTS) \
  $(libbase_a_OBJECTS)
libcivrules_a_LIBADD = $(layer_objects)
libcivrules_a_DEPENDENCIES = $(layer_objects)
private_libs = $(strip $(FMT_LIBS) $(UTF8PROC_LIBS) $(INIH_LIBS) -lstdc++ -lm -pthread)

pkginclude_HEADERS = src/capi/civrules.h src/capi/civrules.hpp
# Where each file for pkg-config and CMake goes, under libdir.
package_files = pkgconfig/civrules.pc pkgconfig/civrules-static.pc \
  cmake/civrules/civrules-config.cmake cmake/civrules/civrules-config-version.cmake
EXTRA_DIST += src/capi/build_info.cpp.in src/capi/civrules.map \
  $(patsubst %,src/capi/packages/%.in,$(notdir $(package_files)))

from_libdir = $$(realpath -ms --relative-to="$(libdir)" "$1")
fill_in_places = sed -e 's|[@]version@|$(PACKAGE_VERSION)|' -e 's|[@]soname@|$(soname)|' \
  -e 's|[@]private_libs@|$(private_libs)|' -e "s|[@]bindir@|$(bindir)|" \
  -e "s|[@]libdir@|$(libdir)|" -e "s|[@]rulesets@|$(pkgdatadir)/rulesets|" \
  -e "s|[@]prefix_from_libdir@|$(call from_libdir,$(prefix))|" \
  -e "s|[@]includedir_from_libdir@|$(call from_libdir,$(includedir))|" \
  -e "s|[@]rulesets_from_libdir@|$(call from_libdir,$(pkgdatadir)/rulesets)|"

CLEANFILES += src/capi/build_info.cpp
src/capi/build_info.cpp: src/capi/build_info.cpp.in config.status
	$(AM_V_GEN)$(MKDIR_P) src/capi && $(fill_in_places) $(srcdir)/src/capi/build_info.cpp.in >$@

.PHONY: install-library uninstall-library
install-exec-local: install-library
uninstall-local: uninstall-library

install-library: $(soname)
	$(MKDIR_P) "$(DESTDIR)$(libdir)/pkgconfig" "$(DESTDIR)$(libdir)/cmake/civrules"
	$(INSTALL_PROGRAM_ENV) $(INSTALL_PROGRAM) $(soname) "$(DESTDIR)$(libdir)/$(installed_library)"
	ln -sf $(installed_library) "$(DESTDIR)$(libdir)/$(soname)"
	ln -sf $(soname) "$(DESTDIR)$(libdir)/libcivrules.so"
	for file in $(package_files); do \
	  $(fill_in_places) "$(srcdir)/src/capi/packages/$${file##*/}.in" >"$(DESTDIR)$(libdir)/$$file" && \
	  chmod 644 "$(DESTDIR)$(libdir)/$$file" || exit 1; \
	done

uninstall-library:
	for file in $(installed_library) $(soname) libcivrules.so $(package_files); do \
	  rm -f "$(DESTDIR)$(libdir)/$$file"; \
	done
