# shellcheck shell=sh
# Make reads this before each test. A test that names no version of Freeciv means 3.0, so where the
# system has another, the program is shown only the fetched 3.0. Without that, such tests skip.
if ! grep -qsF +Freeciv-3.0-ruleset /usr/share/games/freeciv/classic/game.ruleset; then
  export FREECIV_DATA_PATH="${FREECIV_DATA_PATH:-${CIVRULES_FREECIV_SERVERS:-/nonexistent}/3.0/data}"
fi
