#!/bin/bash
# Programs that were built with a released header run with this library: its ABI has only grown.
set -euo pipefail

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
fail() { echo "FAIL: $1"; exit 1; }
build=$(dirname "$CIVRULES_PROGRAM")
released=$CIVRULES_SOURCE/tests/capi/released
header=$CIVRULES_SOURCE/src/capi/civrules.h
command -v abidiff >/dev/null || { echo "SKIP: abigail-tools is missing"; exit 77; }

# The library is built without debug information, so abidiff gets one that has a header's types and
# an empty body for each of its functions.
stub_library() {
  cc -E -P -x c "$1" | tr '\n' ' ' | sed -E 's/(visibility[^;]*\));/\1 {}/g' |
    cc -g -w -shared -fPIC -x c - -o "$2"
}

constants() { grep -oE 'CIVRULES_[A-Z_]+ = -?[0-9]+' "$1" | sort; }

# Prints what programs that were built with the first header would miss in the second.
breaks() {
  stub_library "$1" "$stage/old.so"
  stub_library "$2" "$stage/new.so"
  local status=0
  abidiff --leaf-changes-only --no-added-syms "$stage/old.so" "$stage/new.so" >"$stage/report" ||
    status=$?
  ((status % 4 == 0)) || echo "abidiff has failed"
  # A struct may gain members at its end. Anywhere else, that changes the offsets of others.
  grep -E '\[[CD]\]|deletion|data member change|offset changed' "$stage/report" || true
  comm -23 <(constants "$1") <(constants "$2")
}

mkdir "$stage/civrules"
gzip -dc "$released/minimal.c.gz" >"$stage/minimal.c"
cd "$CIVRULES_SOURCE/contrib/hosts"
for old in "$released"/civrules-*.h.gz; do
  gzip -dc "$old" >"$stage/civrules/civrules.h"
  found=$(breaks "$stage/civrules/civrules.h" "$header")
  [[ -z $found ]] || fail "the ABI of $old is broken: $found"

  cc -I"$stage" "$stage/minimal.c" "$build/libcivrules.so.1" -o "$stage/minimal"
  LD_LIBRARY_PATH=$build "$stage/minimal" | tail -n 1 |
    grep -qxF 'Red has 64 gold, and Port gets 2 more food.' || fail "the example of $old differs"
done

# Each of these edits is a break, and must be found.
while read -r edit; do
  sed -E "$edit" "$header" >"$stage/edited.h"
  found=$(breaks "$stage/civrules/civrules.h" "$stage/edited.h")
  [[ -n $found ]] || fail "this break is not found: $edit"
done <<'EDITS'
s/civrules_impossible\(civrules_world/civrules_renamed(civrules_world/
s/int64_t days\)/int days)/
s/^  int line;/  int added; int line;/
s/^  const char\* dialect;/  int dialect;/
s/CIVRULES_BUSY = 6/CIVRULES_BUSY = 60/
EDITS
