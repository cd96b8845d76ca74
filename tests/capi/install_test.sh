#!/bin/sh
# Installs into a temporary folder, moves that, and builds and runs the installed examples there.
set -eu

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
fail() { echo "FAIL: $1"; exit 1; }
in_build() { ${MAKE:-make} -s -C "$(dirname "$CIVRULES_PROGRAM")" "$@" DESTDIR="$stage/root"; }
command -v cmake >/dev/null || { echo "SKIP: cmake is missing"; exit 77; }

in_build install
installed=$(dirname "$(dirname "$(find "$stage/root" -path '*/bin/civrules')")")
prefix=$stage/moved
mv "$installed" "$prefix"
PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name civrules.pc)")
export PKG_CONFIG_PATH FREECIV_DATA_PATH=/nonexistent
libdir=$(dirname "$PKG_CONFIG_PATH")
cp -r "$prefix/share/doc/civrules/examples" "$stage/examples"

cd "$stage/examples"
[ "$(wc -l <minimal.c)" -lt 150 ] || fail "the example has grown too long"
for package in civrules-static civrules; do
  # shellcheck disable=SC2046 # One word a flag.
  cc -std=c99 -Wall -Wextra -pedantic -Werror minimal.c $(pkg-config --cflags --libs $package) -o minimal
  LD_LIBRARY_PATH=$libdir ./minimal >"$stage/printed" 2>&1
  sed -n '/^\$ \.\/minimal$/,/^```$/p' "$CIVRULES_SOURCE/docs/embedding.md" | sed '1d;$d' |
    diff - "$stage/printed" || fail "the example does not print what the guide shows"
done

readelf -d minimal | grep -qF '[libcivrules.so.1]' || fail "the library has no version"
grep '^CIVRULES_API' "$prefix/include/civrules/civrules.h" | grep -o 'civrules_[a-z_]*(' |
  tr -d '(' | sort >"$stage/declared"
nm -D --defined-only "$libdir/libcivrules.so" | awk '$2 != "A" { sub(/@.*/, "", $3); print $3 }' |
  sort | diff "$stage/declared" - || fail "the exports are not the header's functions"

# The arguments are a server, and how many times it must name the shared library.
try_server() {
  [ "$(readelf -d "$1" | grep -c 'libcivrules\.so')" -eq "$2" ] || fail "$1 is linked wrongly"
  echo end | "$1" --plugin chronicles 2>&1 | grep -qx 'Turn 2 begins.' || fail "$1 does not play"
}

cd server
export CXXFLAGS="-Wall -Wextra -Wpedantic -Wshadow -Werror"
for static in OFF ON; do
  cmake -B "$stage/cmake" -DCMAKE_PREFIX_PATH="$prefix" -DSTATIC=$static
  cmake --build "$stage/cmake"
  try_server "$stage/cmake/server" "$([ $static = ON ] && echo 0 || echo 1)"
done
make -s
try_server ./server 1
rm server main.o
make -s STATIC=1
try_server ./server 0

cd "$stage"
mv "$prefix" "$installed"
in_build uninstall
left=$(find "$stage/root" ! -type d)
[ -z "$left" ] || fail "uninstall leaves $left"
