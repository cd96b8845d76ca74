# shellcheck shell=sh
# What the shell tests share. Each runs in an empty folder, away from the user's own settings.
set -u

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit 99
export HOME="$scratch" XDG_CONFIG_HOME="$scratch/config"
failures=0

# run STATUS ARGS...: runs civrules, leaving its output in the files out and err.
run() {
  wanted=$1
  shift
  last="civrules $*"
  "$CIVRULES_PROGRAM" "$@" >out 2>err
  status=$?
  [ "$status" -eq "$wanted" ] || fail "the exit status is $status, not $wanted"
}

fail() {
  failures=$((failures + 1))
  printf 'FAIL: %s: %s\n  after: %s\n' "$title" "$1" "$last"
  sed 's/^/  | /' out err | head -n 40
}

has() { grep -qF -- "$2" "$1" || fail "$1 lacks: $2"; }
lacks() { ! grep -qF -- "$2" "$1" || fail "$1 holds: $2"; }
is_empty() { [ ! -s "$1" ] || fail "$1 is not empty"; }
same() { cmp -s "$1" "$2" || fail "$1 and $2 differ"; }
# The filter is given a list of the output's lines.
json() { jq -es "$1" out >/dev/null || fail "the JSON is not: $1"; }

check() { title=$1; }
finish() { [ "$failures" -eq 0 ]; }

command -v jq >/dev/null || { echo "These tests need jq."; exit 77; }
