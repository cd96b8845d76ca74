#!/bin/sh
# Options, settings, exit statuses and output of the subcommands other than test.
# shellcheck source=harness.sh
. "$CIVRULES_SOURCE/tests/cli/harness.sh"

check "help and the version go to standard output"
run 0 --help; has out "civrules play"; is_empty err
run 0 simulate --help; has out "--seeds A..B"
run 0 --version; has out "civrules "

check "wrong usage exits with 2 and says what was meant"
run 2; is_empty out
run 2 chek; has err 'did you mean "check"'
run 2 info --rulset x; has err 'did you mean "--ruleset"'
run 2 info --dialect 9.9; has err "3.0"
run 2 simulate --seeds 5..1; has err "--seeds"
run 2 simulate --size big; has err "--size"
run 2 simulate --players 0; has err "--players"
run 2 play --set nonsense=1 </dev/null; has err "nonsense"
run 2 play --nation Gulan </dev/null; has err 'did you mean "Gullan"'
run 2 test

check "missing input exits with 1"
run 1 info --ruleset no-such-rules; has err "no-such-rules"; is_empty out
run 1 info --game no-such-game; has err "no-such-game"

cat >gift.ruleset <<'RULES'
[effect_gift]
type = "Gold"
value = 5
reqs = { "type", "name"
  "Event", "Turn_Start"
}
RULES
sed 's/Turn_Start/Turn_Strat/' gift.ruleset >typo.ruleset
sed 's/^value = 5/&\nreq_random_range = 5, 5/' gift.ruleset >idle.ruleset

check "check tells a ruleset from a plugin"
run 0 check "$CIVRULES_SOURCE/rulesets/hearth" --strict; has out "0 errors, 0 warnings"
run 0 check gift.ruleset; has out "on the ruleset hearth"
run 0 check tidings --json; json '.[0].diagnostics == []'

check "check says what to type for a host's ruleset, and for a scenario"
run 1 check "$CIVRULES_SOURCE/contrib/hosts/rules"; has out "check --ruleset"
run 2 check some.scenario; has err "civrules test some.scenario"

check "check places each fault, and --strict fails on warnings"
run 1 check typo.ruleset; has out "typo.ruleset:5:"; has out "Turn_Start"; lacks out "$(printf '\033')"
run 1 check typo.ruleset --json
json '.[0].diagnostics[0] | .severity == "error" and .line == 5 and .code == "unknown-name"'
run 0 check idle.ruleset; has out "warning"
run 1 check idle.ruleset --strict

check "JSON is valid UTF-8 whatever the input"
cp typo.ruleset "$(printf 'caf\351.ruleset')"
run 1 check "$(printf 'caf\351.ruleset')" --json
iconv -f UTF-8 -t UTF-8 out >/dev/null || fail "it is not"

check "info counts what a plugin adds"
run 0 info --json; json '.[0] | .dialect == "3.0" and .counts.techs > 30'
effects=$(jq .counts.effects out)
run 0 info --plugin gift.ruleset --json; json ".[0].counts.effects == $effects + 1"

check "a flag beats the environment, which beats the settings file"
printf '[civrules]\nplayers = 2\nturns = 9\n[simulate]\nturns = 1\n' >civrules.ini
run 0 simulate --json; json '.[0] | (.players | length) == 2 and .turns == 1'
export CIVRULES_PLAYERS=3
run 0 simulate --json; json '.[0].players | length == 3'
run 0 simulate --json --players 4; json '.[0].players | length == 4'
unset CIVRULES_PLAYERS

check "a fault in the settings file is placed"
printf '[civrules]\nplayres = 2\n' >civrules.ini
run 1 info; has err "civrules.ini:2:1"; has err 'did you mean "players"'
printf '[simulate]\nturns = many\n' >civrules.ini
run 1 simulate; has err "civrules.ini:2:1"
rm civrules.ini

check "paths in a settings file start from its folder"
mkdir elsewhere
printf '[civrules]\nplugin = ../gift.ruleset\n' >elsewhere/mine.ini
run 0 info --config elsewhere/mine.ini --json; json ".[0].counts.effects == $effects + 1"

check "logs go to standard error"
run 0 info --json --log info; json 'length == 1'; has err "loaded hearth"

check "simulate prints the same, in seed order, for any number of jobs"
study="simulate --plugin gift.ruleset --players 3 --turns 15 --seeds 4..8 --size 40x30 --json --check"
# shellcheck disable=SC2086
{
  run 0 $study --jobs 1; cp out alone
  run 0 $study --jobs 3; same out alone
}
json 'map(.seed) == [4, 5, 6, 7, 8] and (map(.state_hash) | unique | length) == 5'
json 'all(.turns == 15 and .fired.effect_gift == .events.Turn_Start and .events.City_Built > 0)'
json '.[0].players[0] | has("name", "cities", "units", "techs", "gold", "score")'
run 0 simulate --players 2 --turns 3; has out "Cities"

check "play reads a pipe, and starts each turn with a line"
printf 'found\nnonsense\nend\nend 2\ncities\n' >orders
run 0 play --seed 1 --players 2 --name Ada --no-save <orders
has out "You play Ada"; has out "Turn 2"; has out "Turn 3"; has out "Turn 4"; lacks out "Turn 5"
has out 'No command is named "nonsense"'; lacks out "$(printf '\033')"
cp out first
run 0 play --seed 1 --players 2 --name Ada --no-save <orders; same out first

check "a failed expectation at the console is a failed test"
echo 'expect world turn 2' >orders
run 1 play --players 2 <orders

finish
