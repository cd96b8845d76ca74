#!/bin/sh
# Runs every scenario of the source tree. Without Freeciv's data, only those on our own ruleset.
set -eu
cd "$CIVRULES_SOURCE"

if "$CIVRULES_PROGRAM" info --ruleset classic >/dev/null 2>&1; then
  exec "$CIVRULES_PROGRAM" test rulesets tests
fi
echo "Freeciv's data is not installed, so the scenarios that need it are skipped."
find rulesets tests -name '*.scenario' -exec grep -LZE '^(ruleset [^h]|game )' {} + |
  xargs -0 "$CIVRULES_PROGRAM" test
exit 77 # Automake's status for a skipped test.
