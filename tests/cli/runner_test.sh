#!/bin/sh
# What `civrules test` says about scenarios, above all about those that fail.
# shellcheck source=harness.sh
. "$CIVRULES_SOURCE/tests/cli/harness.sh"

# scenario FILE LINE...: those lines after a small setup of five lines.
scenario() {
  file=$1
  shift
  printf '%s\n' "plugin $CIVRULES_SOURCE/tests/author/toll.ruleset" "map 8x8 Meadow" "player Ada" \
    "city Home Ada 2,2" "unit scout Ada Wayfinder 5,5" "$@" >"$file"
}

check "every kind of expectation can fail, and says what it found"
while IFS='|' read -r line found; do
  scenario wrong.scenario 'test "wrong"' "$line"
  run 1 test wrong.scenario; has out "wrong.scenario:7:1: error"; has out "$found"
done <<'CASES'
expect Ada gold 5|gold of Ada is 0, not 5
expect Ada gold != 0|is 0, which it should not be
expect Ada cities > 1|is 1, not > 1
expect Home owner != Ada|the owner is Ada
expect scout tile 1,1|the tile is 5,5
expect Home has MinSize 3|the size is 1
expect Ada lacks Gov Kinship|holds for Ada
expect Ada lacks MinSize 3|cannot be decided
expect Home can build Storehouse|needs Tech "Claywork"
expect Home cannot build Firebearers|Home can build
expect Home effect Growth_Food 99|effect_jars needs Tech "Runes"
expect fired effect_toll 1|the count of its event, Turn_Start, is 0
expect event Hut 1|is 0, not 1
expect chance effect_toll Ada 25%|needs Tech "Barter"
expect refused explore scout|it would be allowed
CASES

check "a missing plugin is blamed on its own line"
printf 'ruleset hearth\nplugin absent.ruleset\n' >absent.scenario
run 1 test absent.scenario; has out "absent.scenario:2:1: error"

check "a lost roll is named as the cause"
scenario unlucky.scenario 'test "unlucky"' 'give Ada Tech Barter' 'roll 99' 'fire Turn_Start Ada' \
  'expect fired effect_toll 1'
run 1 test unlucky.scenario; has out "the roll failed, 1 of 1 times"

check "a faulty or refused line fails its test alone"
scenario mixed.scenario 'test "typo"' 'give Ada Tech Rnues' 'test "too far"' 'move scout 0,0' \
  'test "fine # SKIP <b>"' 'expect Ada gold 0'
run 1 test mixed.scenario
has out "mixed.scenario:7:15: error"; has out "Runes"; has out "[refused]"; has out "1 passed, 2 failed"

check "TAP, JUnit and JSON hold the same results, with titles as text"
run 1 test --tap --junit results.xml mixed.scenario
has out "not ok 1 - mixed.scenario: typo"; has out 'ok 3 - mixed.scenario: fine \# SKIP'; has out "1..3"
has results.xml '<testsuites tests="3" failures="2">'; has results.xml "&lt;b&gt;"
run 1 test --json mixed.scenario; json '.[0].tests | map(.passed) == [false, false, true]'

check "a missing ruleset, file or folder of tests fails clearly"
printf 'ruleset absent\ntest "x"\n' >absent.scenario
run 1 test absent.scenario; has out "absent.scenario:1:1: error"; has out '"absent"'
run 1 test nowhere.scenario; has out "nowhere.scenario"
mkdir empty
run 1 test empty; has err "no *.scenario file"
: >blank.scenario
run 1 test blank.scenario; has out "empty"

check "folders are searched at any depth, and coverage lists what never fired"
mkdir -p suite/deeper
scenario suite/a.scenario 'test "idle"' 'expect Ada gold 0'
run 0 test suite --coverage; has out "no test reaches effect_toll"
scenario suite/deeper/b.scenario 'test "paid"' 'give Ada Tech Barter' 'roll 0' 'end'
run 0 test suite --coverage; has out "2 passed"; lacks out "reaches effect_toll"

check "a byte order mark, CRLF and no last line feed change nothing"
printf '\357\273\277map 4x4 Meadow\r\nplayer Ada\r\ntest "x"\r\nexpect Ada gold 0' >dos.scenario
run 0 test dos.scenario; has out "1 passed"

finish
