AC_INIT([civrules], [0.2.0])
AC_CONFIG_SRCDIR([src/base/id.hpp])
AC_CONFIG_AUX_DIR([build-aux])
dnl no-define: Automake's VERSION macro collides with SQLite::VERSION.
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects no-define tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

dnl Debug information doubles the time of a first build, so it is left to CXXFLAGS.
: "${CXXFLAGS=-O2}"
AC_PROG_CXX
AC_LANG([C++])
AM_PROG_AR
AC_PROG_RANLIB
AX_CXX_COMPILE_STDCXX([20], [noext], [mandatory])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
AS_IF([test "$enable_werror" = yes], [WERROR_CXXFLAGS=-Werror])
AC_SUBST([WERROR_CXXFLAGS])

dnl GCC takes a file that a batch includes for a header, where private types would be a fault.
AX_APPEND_COMPILE_FLAGS([-Wno-subobject-linkage], [BATCH_CXXFLAGS], [-Werror])
AC_SUBST([BATCH_CXXFLAGS])

AX_BOOST_BASE([1.74], [], [AC_MSG_ERROR([Boost 1.74 or later is needed])])
PKG_CHECK_MODULES([FMT], [fmt >= 9])
PKG_CHECK_MODULES([INIH], [inih])
PKG_CHECK_MODULES([SPDLOG], [spdlog])
PKG_CHECK_MODULES([CLI11], [CLI11])
PKG_CHECK_MODULES([JSON], [nlohmann_json])
PKG_CHECK_MODULES([EDIT], [libedit])
PKG_CHECK_MODULES([GRAPHVIZ], [libgvc])
PKG_CHECK_MODULES([CURSES], [ncursesw >= 6.1])
PKG_CHECK_MODULES([UTF8PROC], [libutf8proc])
dnl Lua built as C++, so that its errors are exceptions and run destructors.
PKG_CHECK_MODULES([LUA], [lua5.4-c++])
AC_CHECK_HEADER([valijson/schema.hpp], [], [AC_MSG_ERROR([valijson is needed])])

dnl CIVRULES_TRY_LINK(VARIABLE, libraries, header, statement, if-missing)
dnl For libraries that ship no pkg-config file.
AC_DEFUN([CIVRULES_TRY_LINK], [
  AC_MSG_CHECKING([for $2])
  saved_LIBS=$LIBS saved_CPPFLAGS=$CPPFLAGS
  LIBS="$BOOST_LDFLAGS $2 $LIBS" CPPFLAGS="$BOOST_CPPFLAGS -DBOOST_TEST_DYN_LINK $CPPFLAGS"
  AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <$3>]], [[$4]])],
    [AC_MSG_RESULT([yes]); AC_SUBST([$1], ["$BOOST_LDFLAGS $2"])],
    [AC_MSG_RESULT([no]); $5])
  LIBS=$saved_LIBS CPPFLAGS=$saved_CPPFLAGS])

CIVRULES_TRY_LINK([SQLITECPP_LIBS], [-lSQLiteCpp -lsqlite3], [SQLiteCpp/Database.h],
  [SQLite::getLibVersion();], [AC_MSG_ERROR([SQLiteCpp is needed])])
CIVRULES_TRY_LINK([IOSTREAMS_LIBS], [-lboost_iostreams], [boost/iostreams/filter/zstd.hpp],
  [return boost::iostreams::zstd::okay;],
  [AC_MSG_ERROR([Boost.Iostreams is needed, built with zstd])])
CIVRULES_TRY_LINK([BOOST_TEST_LIBS], [-lboost_unit_test_framework], [boost/test/framework.hpp],
  [boost::unit_test::framework::clear();], [AC_MSG_WARN(["make check" needs Boost.Test])])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
