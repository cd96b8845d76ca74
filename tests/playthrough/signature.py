"""Prints one hash of a few fixed games. A change that keeps it has changed none of them."""

import argparse
import hashlib
import json
import subprocess

GAMES = [
    "--ruleset hearth --plugin tidings --plugin old-ways --players 5 --size 32x32",
    "--ruleset hearth --players 4 --size 24x24 --level easy",
    "--ruleset classic --players 5 --size 32x32",
    "--ruleset civ2civ3 --players 4 --size 28x28",
    "--ruleset alien --players 3 --size 24x24",
    "--ruleset civ1 --players 5 --size 24x24",
]


def state_hash(program: str, options: str) -> str:
    command = [program, "simulate", "--json", "--seed", "1", "--turns", "250", *options.split()]
    done = subprocess.run(command, stdout=subprocess.PIPE, check=True)
    return str(json.loads(done.stdout)["state_hash"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the civrules to run")
    parser.add_argument("--each", action="store_true", help="also print each game's own hash")
    arguments = parser.parse_args()
    signature = hashlib.sha256()
    for options in GAMES:
        game_hash = state_hash(arguments.program, options)
        signature.update(game_hash.encode())
        if arguments.each:
            print(game_hash, options)
    print(signature.hexdigest()[:16])


if __name__ == "__main__":
    main()
