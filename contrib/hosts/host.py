#!/usr/bin/env python3
"""The game of minimal.c, with its rules in `civrules serve`. docs/service.md has the methods.

Usage: host.py [PROGRAM], where PROGRAM is civrules if that is not on the PATH.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

RED, BLUE, PORT, SCOUT = 1, 2, 100, 7


class World:
    """`world("fire", event="Hut")` calls the method world.fire."""

    def __init__(self, service: "subprocess.Popen[str]", seed: int) -> None:
        self.service = service
        self.named: dict[str, int] = {}
        self.named["world"] = self("new", seed=seed)

    def __call__(self, method: str, **params: object) -> Any:
        assert self.service.stdin and self.service.stdout
        request = {"jsonrpc": "2.0", "id": 1, "method": f"world.{method}"}
        json.dump(request | {"params": self.named | params}, self.service.stdin)
        print(file=self.service.stdin, flush=True)
        reply = json.loads(self.service.stdout.readline())
        if "error" in reply:
            sys.exit(f"host: {reply['error']['message']}")
        return reply["result"]


class Game:
    def __init__(self, world: World) -> None:
        self.world = world
        self.gold = 0
        self.knows_sailing = False
        world("add_player", player=RED)
        world("add_player", player=BLUE)
        world("add_unit", unit=SCOUT, owner=RED, unit_type="Scout")
        world("add_city", city=PORT, owner=BLUE)
        facts = [
            {"fact": "city.name", "subject": PORT, "name": "Port"},
            {"fact": "city.size", "subject": PORT, "value": 4},
            {"fact": "city.cell", "subject": PORT, "name": "biome_type:water", "value": 400_000},
        ]
        world("set", facts=facts)

    def apply(self, outcome: dict[str, Any]) -> bool:
        """Changes the game as the outcome says. False if that cannot be done."""
        if outcome["kind"] == "Gold":
            self.gold = max(self.gold + outcome["amount"], 0)
            return True
        if outcome["kind"] == "Give_Imm_Tech" and not self.knows_sailing:
            self.knows_sailing = True
            self.world("set", facts=[{"fact": "player.tech", "subject": RED, "name": "Sailing"}])
            return True
        return bool(outcome["kind"] == "Message")

    def take_outcomes(self) -> None:
        while outcome := self.world("next_outcome"):
            if outcome["state"] == "to_apply" and not self.apply(outcome):
                self.world("impossible")
            elif "message" in outcome:
                cause = outcome.get("event", outcome["rule"])
                print(f"{cause} -> {outcome['kind']}: {outcome['message']}")

    def fire(self, event: str, **context: int) -> None:
        self.world("fire", event=event, context=context)
        self.take_outcomes()

    def play(self) -> None:
        self.fire("Hut", unit=SCOUT)
        self.fire("Hut", unit=SCOUT)
        self.world("set", facts=[{"fact": "city.owner", "subject": PORT, "other": RED}])
        self.fire("City_Taken", city=PORT, unit=SCOUT, other_player=BLUE)
        for _ in range(5):
            self.world("advance_discoveries")
            self.take_outcomes()
        at = {"city": PORT, "output": "food"}
        food = self.world("effect", effect="Output_Add_Tile", context=at)
        print(f"Red has {self.gold} gold, and Port gets {food} more food.")


if __name__ == "__main__":
    program = sys.argv[1] if len(sys.argv) > 1 else "civrules"
    command = [
        program,
        "serve",
        "--stdio",
        "--ruleset",
        str(Path(__file__).resolve().parent / "rules"),
    ]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as pipe:
        Game(World(pipe, seed=1)).play()
