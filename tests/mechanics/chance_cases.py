"""Positions in which the dice decide what an action of Freeciv 3.2 leaves behind.

The map is that of action_cases.py. A setup may call `target(SIZE, BUILDING...)` to found the
enemy's city at 12,4, and may set the actor's `level`, `hp` and `moves`.
"""

import re
import shutil
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from action_cases import Case, Effect, add_effects, at_city, each, write_ruleset

# A script cannot read a unit's hit points, but it can read this total.
HIT_POINTS: list[Effect] = [("User_Effect_4", 1, f"MinHitPoints,{hp}") for hp in range(1, 41)]
# These give a chance to what classic leaves certain.
CHANCES: list[Effect] = [
    ("Action_Odds_Pct", -15, ""),
    ("Action_Resist_Pct", 10, "Building,Barracks,,City"),
    ("Spy_Resistant", 40, "Building,Barracks,,City"),
    ("Building_Saboteur_Resistant", 40, "Building,Barracks,,City"),
    ("Max_Stolen_Gold_Pm", 300, ""),
    ("Thiefs_Share_Pm", 200, ""),
    ("Maps_Stolen_Pct", -40, ""),
    ("Nuke_Proof", 40, "Building,Library,,City"),
    ("Conquest_Tech_Pct", -40, ""),
    ("Combat_Rounds", 12, "UnitType,Legion"),
    ("Veteran_Combat", 60, "UnitType,Knights"),
]


@dataclass(frozen=True)
class Arena:
    """Cases that share a ruleset and settings, and so one server."""

    # One of Freeciv's, or "actions" for classic with every action enabled.
    ruleset: str
    cases: list[Case]
    settings: Mapping[str, object] = field(default_factory=dict)
    # Lua, run once.
    setup: str = ""

    def write_rules(self, data: Path, folder: Path) -> None:
        if self.ruleset != "actions":
            shutil.copytree(data / self.ruleset, folder, copy_function=shutil.copyfile)
            add_effects(folder, HIT_POINTS)
            return
        write_ruleset(data / "classic", folder)
        add_effects(folder, HIT_POINTS + CHANCES)
        edit(folder / "game.ruleset", r"(nuke_defender_survival_chance_pct\s*=).*", r"\1 40")
        edit(folder / "units.ruleset", r"(?s)(\[unit_cavalry\].*?\nflags\s*=)", r'\1 "CanEscape",')


def edit(path: Path, pattern: str, replacement: str) -> None:
    text, count = re.subn(pattern, replacement, path.read_text())
    assert count > 0, pattern
    path.write_text(text)


def fight(actor: str, defender: str, setup: str = "", action: str = "Attack") -> Case:
    return Case(action, actor, "7,6", "tile 8,6", f'unit(them, "{defender}", 8, 6) {setup}')


def with_garrison(kind: str, count: int, *buildings: str) -> str:
    units = f'unit(them, "{kind}", 12, 4) ' * count
    return f"target({', '.join(['4', *map(repr, buildings)])}) {units}"


TOWN = with_garrison("", 0, "Temple", "Granary", "City Walls")
FORTRESS = with_garrison("", 0, "Temple", "Barracks")
GUARDED = with_garrison("Diplomat", 1, "Temple")
SHELTER = with_garrison("Musketeers", 3, "Temple")
HILLS = 'terrain("Hills", 8, 6)'
VETERAN = 'unit(them, "Phalanx", 8, 6, nil, nil, nil, nil, 1)'
CAVALRY = 'unit(them, "Cavalry", 8, 6)'

FIGHTS = [
    fight("Archers", "Phalanx"),
    Case("Attack", "Archers", "7,6", "tile 8,6", f"{HILLS} {VETERAN} level = 2"),
    fight("Archers", "Warriors", "hp = 4"),
    fight("Knights", "Musketeers"),
    fight("Legion", "Musketeers"),
    fight("Cannon", "Musketeers", action="Attack 2"),
    fight("Cruise Missile", "Mech. Inf.", HILLS, "Suicide Attack"),
    fight("Cannon", "Riflemen", f"{CAVALRY} {CAVALRY}"),
    Case("Attack", "Cannon", "11,4", "tile 12,4", with_garrison("Phalanx", 1, "City Walls")),
    fight("Catapult", "Riflemen", CAVALRY, "Bombard"),
    fight("Catapult", "Riflemen", "hp = 5", "Bombard"),
    fight("Catapult", "Musketeers", f"{CAVALRY} level = 3", "Bombard Lethal"),
    Case("Conquer City", "Armor", "11,4", "city 12,4", TOWN),
    Case("Surgical Strike Building", "Bomber", "11,4", "city 12,4", FORTRESS, "building Temple"),
    Case("Nuke City", "Nuclear", "11,4", "city 12,4", SHELTER),
    Case("Nuke City", "Nuclear", "11,4", "city 12,4", with_garrison("Phalanx", 1, "Library")),
    Case("Explode Nuclear", "Nuclear", "11,4", "tile 11,4", SHELTER),
    fight("Nuclear", "Phalanx", action="Nuke Units"),
]
SPYING = [
    *at_city("Poison City", "Poison City Escape", setup=TOWN),
    *at_city("Steal Gold", "Steal Gold Escape", setup=TOWN),
    *at_city("Steal Maps", "Steal Maps Escape", setup=TOWN),
    *at_city("Steal Tech", "Steal Tech Escape Expected", setup=TOWN),
    *at_city("Sabotage City", "Sabotage City Escape", setup=TOWN),
    *at_city("Sabotage City Production", "Sabotage City Production Escape", setup=TOWN),
    *at_city(
        "Targeted Sabotage City", "Targeted Sabotage City Escape", "building Temple", FORTRESS
    ),
    *at_city("Incite City", "Incite City Escape", setup=TOWN),
    *at_city("Suitcase Nuke", "Suitcase Nuke Escape", setup=SHELTER),
    *each(["Spread Plague", "Spy Escape"], "Spy", "11,4", "city 12,4", TOWN),
    Case("Poison City Escape", "Spy", "11,4", "city 12,4", f"{FORTRESS} level = 2"),
    *at_city("Incite City", "Steal Gold Escape", setup=GUARDED),
    Case("Poison City Escape", "Spy", "11,4", "city 12,4", with_garrison("Spy", 1, "Barracks")),
    fight("Spy", "Spy", "level = 1", "Spy Attack"),
    *each(["Bribe Unit", "Sabotage Unit Escape"], "Spy", "7,6", "unit", CAVALRY),
]
EMBASSY = 'edit.create_building(home, find.building_type("Marco Polo\'s Embassy"))'
RISKS = {
    "diplchance": 70,
    "occupychance": 50,
    "razechance": 40,
    "incite_gold_loss_chance": 60,
    "incite_gold_capt_chance": 50,
}

PROMOTION_BY_ODDS = Arena(
    "civ2civ3",
    [
        fight("Armor", "Warriors"),
        fight("Archers", "Phalanx"),
        fight("Archers", "Phalanx", "moves = 2"),
        Case("Sabotage City", "Diplomat", "11,4", "city 12,4", with_garrison("Spy", 1)),
    ],
)
ARENAS = [
    Arena("actions", FIGHTS + SPYING, RISKS),
    # The thief forgets the tech at once, so it can be stolen again.
    Arena(
        "actions",
        at_city("Targeted Steal Tech", "Targeted Steal Tech Escape Expected", "tech Pottery", TOWN),
        RISKS | {"techlost_recv": 100},
        f'{EMBASSY} edit.give_tech(them, find.tech_type("Pottery"), 0, false, "script")',
    ),
    PROMOTION_BY_ODDS,
    Arena(
        "civ1", [Case("Attack", "Ironclad", "7,9", "tile 7,8", 'unit(them, "Musketeers", 7, 8)')]
    ),
    Arena(
        "civ2",
        [
            Case(
                "Attack",
                "Stealth Fighter",
                "11,4",
                "tile 12,4",
                with_garrison("Fighter", 1, "SAM Battery"),
            )
        ],
    ),
]
