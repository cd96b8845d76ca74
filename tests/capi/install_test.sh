#!/bin/sh
# Installs into a temporary folder, and builds and runs the example as its comment says to.
set -eu

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
fail() { echo "FAIL: $1"; exit 1; }
in_build() { ${MAKE:-make} -s -C "$(dirname "$CIVRULES_PROGRAM")" "$@" DESTDIR="$stage/root"; }

in_build install
pc_folder=$(dirname "$(find "$stage/root" -name civrules.pc)")
libdir=$(dirname "$pc_folder")
export PKG_CONFIG_PATH="$pc_folder" PKG_CONFIG_SYSROOT_DIR="$stage/root"

cd "$CIVRULES_SOURCE/contrib/hosts"
[ "$(wc -l <minimal.c)" -lt 150 ] || fail "the example has grown too long"
# shellcheck disable=SC2046 # One word a flag.
cc -std=c99 -Wall -Wextra -pedantic -Werror minimal.c $(pkg-config --cflags --libs civrules) \
  -o "$stage/minimal"
LD_LIBRARY_PATH=$libdir "$stage/minimal" >"$stage/printed" 2>&1
sed -n '/^\$ \.\/minimal$/,/^```$/p' "$CIVRULES_SOURCE/docs/embedding.md" | sed '1d;$d' |
  diff - "$stage/printed" || fail "the example does not print what the guide shows"

readelf -d "$stage/minimal" | grep -qF '[libcivrules.so.1]' || fail "the library has no version"
grep '^CIVRULES_API' "$(find "$stage/root" -name civrules.h)" | grep -o 'civrules_[a-z_]*(' |
  tr -d '(' | sort >"$stage/declared"
nm -D --defined-only "$libdir/libcivrules.so" | awk '$2 != "A" { sub(/@.*/, "", $3); print $3 }' |
  sort | diff "$stage/declared" - || fail "the exports are not the header's functions"

in_build uninstall
left=$(find "$stage/root" ! -type d)
[ -z "$left" ] || fail "uninstall leaves $left"
