"""A ruleset that enables every action of Freeciv 3.2, and a position in which to try each.

The land is Grassland, with Ocean in the rows 9 and 10. Our cities are Home at 4,4 and Port at 4,8;
the enemy's are Target at 12,4 and its capital at 12,12.
"""

import re
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path


def numbered(name: str, *numbers: int) -> list[str]:
    return [name if number == 1 else f"{name} {number}" for number in numbers]


# Actions that take the enablers of one that classic has.
COPIES = {
    "Attack": ["Attack 2", "Wipe Units"],
    "Suicide Attack": ["Suicide Attack 2"],
    "Conquer City": numbered("Conquer City", 3, 4),
    "Conquer Extras": numbered("Conquer Extras", 3, 4),
    "Enter Hut": numbered("Enter Hut", 3, 4),
    "Frighten Hut": numbered("Frighten Hut", 3, 4),
    "Unit Move": numbered("Unit Move", 2, 3),
    "Transport Board": ["Transport Board 2", "Transport Board_3"],
    "Transport Embark": numbered("Transport Embark", 2, 3, 4),
    "Transport Disembark 2": numbered("Transport Disembark", 3, 4),
    "Sabotage City": ["Poison City", "Steal Gold", "Steal Maps", "Suitcase Nuke"]
    + ["Targeted Sabotage City", "Sabotage City Production"],
    "Sabotage City Escape": ["Steal Gold Escape", "Steal Maps Escape", "Suitcase Nuke Escape"]
    + ["Spread Plague", "Spy Escape"],
    "Steal Tech": ["Targeted Steal Tech"],
    "Sabotage Unit Escape": ["Sabotage Unit"],
}
MOVES = "MinMoveFrags,1"
WAR = f"{MOVES};DiplRel,War"
ALLIED = ";".join(
    f"DiplRel,{state},!" for state in ("War", "Cease-fire", "Armistice", "Peace", "Never met")
)
JUMPS = "UnitFlag,Paratroopers;UnitState,Transporting,!"
CONQUERS = f"{WAR};UnitClassFlag,CanOccupyCity;UnitFlag,NonMil,!"
ENTERS, FRIGHTENS = "UnitClassFlag,HutFrighten,!", "UnitClassFlag,HutFrighten"
BOMBARDS = [*numbered("Bombard", 1, 2, 3, 4), *numbered("Bombard Lethal", 1, 2)]
TELEPORTS = {"Teleport": "", "Teleport Enter": ENTERS, "Teleport Frighten": FRIGHTENS}
PARADROPS = {"Paradrop Unit": "", "Paradrop Unit Frighten": FRIGHTENS}
UNCLAIMED, NO_CITY = "CityTile,Claimed,!,Tile", "CityTile,Center,!,Tile"
EMPTY = "MaxUnitsOnTile,0,,Tile;CityTile,Claimed,,Tile"
ASHORE = "UnitState,Transported,!"
# The requirements of the actor and of the target, as type,name[,!][,range].
ENABLERS = {
    **dict.fromkeys(BOMBARDS, (WAR, NO_CITY)),
    **dict.fromkeys(("Surgical Strike Building", "Surgical Strike Production"), (WAR, "")),
    "Capture Units": (f"{WAR};DiplRel,Foreign", f"UnitState,Transporting,!;{NO_CITY}"),
    "Expel Unit": (f"{MOVES};DiplRel,Foreign", "UnitState,Transporting,!"),
    "Destroy City": (WAR, ""),
    **dict.fromkeys(numbered("Heal Unit", 1, 2), (MOVES, "")),
    "Unit Make Homeless": ("UnitState,HasHomeCity", ""),
    "Frighten Hut 2": (f"{MOVES};{FRIGHTENS}", ""),
    "Convert Unit": (MOVES, ""),
    **dict.fromkeys(numbered("Transport Load", 1, 2, 3), (ALLIED, "")),
    **dict.fromkeys([f"User Action {number}" for number in (1, 2, 3, 4)], (MOVES, "")),
    **{name: (f"{MOVES};{ASHORE};{more}", UNCLAIMED) for name, more in TELEPORTS.items()},
    **{
        f"{name} Conquer": (f"{CONQUERS};{ASHORE};{more}", EMPTY)
        for name, more in TELEPORTS.items()
    },
    **{name: (f"{JUMPS};{more}", UNCLAIMED) for name, more in PARADROPS.items()},
    **{
        f"{name} Conquer": (f"{JUMPS};{CONQUERS};{more}", EMPTY) for name, more in PARADROPS.items()
    },
}
OPTIONS = """
user_action_1_target_kind = "Unit"
user_action_2_target_kind = "City"
user_action_2_actor_consuming_always = TRUE
user_action_3_target_kind = "Tile"
user_action_3_max_range = "unlimited"
user_action_4_target_kind = "Stack"
wipe_units_post_success_forced_actions = "Unit Move"
"""
# A type, a value and requirements.
Effect = tuple[str, int, str]
# These take chance out, and give each action a cost that shows.
EFFECTS: tuple[Effect, ...] = (
    ("Veteran_Combat", -1000, ""),
    ("Spy_Resistant", -1000, ""),
    ("Action_Odds_Pct", 1000, ""),
    ("Max_Stolen_Gold_Pm", 1, ""),
    ("Heal_Unit_Pct", -70, "Action,Heal Unit 2"),
    ("Action_Success_Target_Move_Cost", 2, "Action,User Action 1"),
    ("Nuke_Blast_Radius_1_Sq", 1, "Action,Suitcase Nuke Escape"),
    *(("Action_Success_Actor_Move_Cost", 1, f"Action,{name}") for name in ENABLERS),
)


def requirements(key: str, text: str) -> str:
    rows = []
    for row in filter(None, text.split(";")):
        kind, name, negated, reach = [*row.split(","), "", ""][:4]
        rows.append(f'"{kind}", "{name}", "{reach or "Local"}", {"FALSE" if negated else "TRUE"}\n')
    return f'{key} = {{ "type", "name", "range", "present"\n{"".join(rows)}}}\n' if rows else ""


def add_effects(folder: Path, effects: Iterable[Effect]) -> None:
    with (folder / "effects.ruleset").open("a") as file:
        for number, (kind, value, tests) in enumerate(effects):
            file.write(f'\n[effect_added{number}]\ntype = "{kind}"\nvalue = {value}\n')
            file.write(requirements("reqs", tests))


def write_ruleset(classic: Path, folder: Path) -> None:
    shutil.copytree(classic, folder, copy_function=shutil.copyfile)
    actions = (classic / "actions.ruleset").read_text()
    added = []
    for body in re.findall(r"(?ms)^\[actionenabler_\w+\]\n(.*?)(?=^\[|\Z)", actions):
        model = re.findall(r'action\s*=\s*"(.*)"', body)[0]
        added += [body.replace(f'"{model}"', f'"{name}"') for name in COPIES.get(model, [])]
    for name, (actor, target) in ENABLERS.items():
        tests = requirements("actor_reqs", actor) + requirements("target_reqs", target)
        added.append(f'action = "{name}"\n{tests}')
    actions = re.sub(r"(?m)^user_action_\d_\w+\s*=.*", "", actions)
    actions = actions.replace("\n[actions]\n", f"\n[actions]{OPTIONS}")
    actions += "".join(f"\n[actionenabler_added{n}]\n{body}" for n, body in enumerate(added))
    (folder / "actions.ruleset").write_text(actions)
    units = (classic / "units.ruleset").read_text()
    for section, key in (("catapult", "bombard_rate = 20"), ("phalanx", 'convert_to = "Archers"')):
        units = units.replace(f"[unit_{section}]\n", f"[unit_{section}]\n{key}\n")
    units = re.sub(r"(?ms)(\[unitclass_heli\].*?\nflags\s*=\s*)", r'\1"HutFrighten", ', units)
    units = re.sub(
        r"(?ms)(\[unit_helicopter\]\n)(.*?\nflags\s*=\s*)",
        r'\1paratroopers_range = 10\n\2"Paratroopers", ',
        units,
    )
    (folder / "units.ruleset").write_text(units)
    # The huts' rewards are left to chance.
    (folder / "default.lua").write_text("")
    (folder / "script.lua").write_text("")


@dataclass(frozen=True)
class Case:
    action: str
    actor: str
    at: str
    # "city X,Y", "tile X,Y", "unit" for the last unit of `setup`, or "self".
    target: str
    # Lua, run before the actor is made. `aboard` is the transport that it starts on.
    setup: str = ""
    # "building NAME", "tech NAME" or "extra NAME".
    detail: str = ""
    # It is legal, but the actor achieves nothing.
    comes_to_nothing: bool = False

    def loots(self) -> bool:
        """Whether it conquers a city, for an amount of gold that is left to chance."""
        return "12,4" in self.target and ("Conquer" in self.action or self.action == "Attack")

    def leaves_traces(self) -> bool:
        """If not, one server can go on to the next case."""
        is_lasting = self.action == "Found City" or "Fortress" in self.setup
        return is_lasting or "city" in self.target or "12," in self.target


def each(actions: list[str], *rest: str) -> list[Case]:
    return [Case(action, *rest) for action in actions]


def at_city(diplomat: str, spy: str, detail: str = "", setup: str = "") -> list[Case]:
    return [
        Case(action, actor, "11,4", "city 12,4", setup, detail)
        for action, actor in ((diplomat, "Diplomat"), (spy, "Spy"))
    ]


FOE = 'unit(them, "Diplomat", 8, 6)'
SHIP = 'unit(us, "Transport", 7, 9)'
AT_SEA = f"aboard = {SHIP}"
IN_PORT = 'unit(us, "Transport", 4, 8)'
CARGO_IN_PORT = 'cargo = "Warriors"'
HUT = 'extra("Hut", 8, 6)'
FORT = 'extra("Fortress", 8, 6)'
SHORE_HUT = f'{AT_SEA} extra("Hut", 7, 8)'
HOME, TARGET = "find.tile(4, 4):city()", "find.tile(12, 4):city()"
EMBASSY = f"""edit.create_building({HOME}, find.building_type("Marco Polo's Embassy"))"""
ROUTE = f"""local first = unit(us, "Caravan", 11, 4, nil, nil, {HOME})
    edit.perform_action(first, find.action("Establish Trade Route"), {TARGET})"""

CASES = [
    *each(numbered("Unit Move", 1, 2, 3), "Armor", "7,6", "tile 8,6"),
    *each(numbered("Enter Hut", 1, 3, 4), "Armor", "7,6", "tile 8,6", HUT),
    *each(numbered("Frighten Hut", 1, 2, 3, 4), "Helicopter", "7,6", "tile 8,6", HUT),
    Case("Enter Hut 2", "Armor", "7,9", "tile 7,8", SHORE_HUT),
    *each(numbered("Conquer Extras", 1, 3, 4), "Armor", "7,6", "tile 8,6", FORT),
    Case("Conquer Extras 2", "Armor", "7,9", "tile 7,8", f'{AT_SEA} extra("Fortress", 7, 8)'),
    *each(numbered("Transport Embark", 1, 2, 3, 4), "Armor", "7,8", "unit", SHIP),
    *each(numbered("Transport Disembark", 2, 3, 4), "Armor", "7,9", "tile 7,8", AT_SEA),
    Case("Transport Disembark", "Armor", "4,8", "tile 5,8", f"aboard = {IN_PORT}"),
    *each(["Transport Board", *COPIES["Transport Board"]], "Armor", "4,8", "unit", IN_PORT),
    Case("Transport Deboard", "Armor", "4,8", "unit", f"aboard = {IN_PORT}"),
    *each(
        numbered("Transport Load", 1, 2, 3), "Transport", "4,8", "unit", 'unit(us, "Armor", 4, 8)'
    ),
    Case("Transport Unload", "Transport", "4,8", "unit", CARGO_IN_PORT),
    *each(["Teleport", "Teleport Enter"], "Armor", "4,4", "tile 8,6", HUT),
    Case("Teleport Frighten", "Helicopter", "4,4", "tile 8,6", HUT),
    *each(["Teleport Conquer", "Teleport Enter Conquer"], "Armor", "4,4", "tile 12,4"),
    Case("Teleport Frighten Conquer", "Helicopter", "4,4", "tile 12,4"),
    *each(["Paradrop Unit", "Paradrop Unit Enter"], "Paratroopers", "4,4", "tile 8,6", HUT),
    Case("Paradrop Unit Frighten", "Helicopter", "4,4", "tile 8,6", HUT),
    *each(
        ["Paradrop Unit Conquer", "Paradrop Unit Enter Conquer"], "Paratroopers", "4,4", "tile 12,4"
    ),
    Case("Paradrop Unit Frighten Conquer", "Helicopter", "4,4", "tile 12,4"),
    Case("Airlift Unit", "Armor", "4,4", "city 4,8"),
    *each(["Attack", "Attack 2", "Wipe Units"], "Armor", "7,6", "tile 8,6", f"{FOE} {FOE}"),
    Case("Attack", "Armor", "11,4", "tile 12,4", 'unit(them, "Diplomat", 12, 4)'),
    Case("Attack", "Bomber", "7,6", "tile 8,6", FOE),
    *each(numbered("Suicide Attack", 1, 2), "Cruise Missile", "7,6", "tile 8,6", FOE),
    Case(
        "Collect Ransom", "Armor", "7,6", "tile 8,6", 'unit(barbarians, "Barbarian Leader", 8, 6)'
    ),
    *each(BOMBARDS, "Catapult", "7,6", "tile 8,6", FOE),
    Case("Capture Units", "Armor", "7,6", "tile 8,6", FOE),
    Case("Expel Unit", "Armor", "7,6", "unit", FOE),
    *each(numbered("Heal Unit", 1, 2), "Armor", "7,6", "unit", 'unit(us, "Armor", 8, 6, 5)'),
    *each(numbered("Conquer City", 1, 3, 4), "Armor", "11,4", "city 12,4"),
    Case("Conquer City 2", "Marines", "12,9", "city 12,8", 'aboard = unit(us, "Transport", 12, 9)'),
    Case("Destroy City", "Armor", "11,4", "city 12,4"),
    Case("Destroy City", "Armor", "11,8", "city 12,8", 'unit(them, "Galleon", 12, 8, nil, 0)'),
    Case("Surgical Strike Building", "Bomber", "11,4", "city 12,4", "", "building Temple"),
    Case("Surgical Strike Production", "Bomber", "11,4", "city 12,4"),
    Case("Explode Nuclear", "Nuclear", "7,6", "tile 7,6", FOE),
    Case("Nuke City", "Nuclear", "11,4", "city 12,4"),
    Case("Nuke Units", "Nuclear", "7,6", "tile 8,6", FOE),
    *at_city("Investigate City Spend Unit", "Investigate City"),
    *at_city("Poison City", "Poison City Escape"),
    *at_city("Steal Gold", "Steal Gold Escape"),
    *at_city("Steal Maps", "Steal Maps Escape"),
    *at_city("Sabotage City Production", "Sabotage City Production Escape"),
    *at_city("Targeted Sabotage City", "Targeted Sabotage City Escape", "building Temple"),
    Case("Targeted Sabotage City Escape", "Spy", "11,4", "city 12,4", "", "building Bank", True),
    Case("Sabotage City", "Diplomat", "11,8", "city 12,8", "", "", True),
    Case("Sabotage City", "Diplomat", "11,12", "city 12,12"),
    Case("Sabotage City Escape", "Spy", "11,12", "city 12,12"),
    *at_city("Establish Embassy Stay", "Establish Embassy"),
    *at_city("Steal Tech", "Steal Tech Escape Expected"),
    *at_city("Targeted Steal Tech", "Targeted Steal Tech Escape Expected", "tech Pottery", EMBASSY),
    *at_city("Incite City", "Incite City Escape"),
    *at_city("Suitcase Nuke", "Suitcase Nuke Escape"),
    *each(["Spread Plague", "Spy Escape"], "Spy", "11,4", "city 12,4"),
    Case(
        "Poison City Escape", "Spy", "11,4", "city 12,4", 'unit(them, "Diplomat", 12, 4)', "", True
    ),
    Case("Spy Attack", "Spy", "7,6", "tile 8,6", FOE),
    *each(
        ["Bribe Unit", "Sabotage Unit", "Sabotage Unit Escape"],
        "Spy",
        "7,6",
        "unit",
        'unit(them, "Legion", 8, 6)',
    ),
    Case("Found City", "Settlers", "8,6", "tile 8,6"),
    Case("Join City", "Settlers", "4,4", "city 4,4"),
    Case("Establish Trade Route", "Caravan", "11,4", "city 12,4"),
    Case("Enter Marketplace", "Caravan", "11,4", "city 12,4", ROUTE),
    Case("Help Wonder", "Caravan", "4,4", "city 4,4"),
    Case("Disband Unit Recover", "Armor", "4,4", "city 4,4"),
    Case("Disband Unit", "Armor", "7,6", "self"),
    Case("Home City", "Armor", "4,8", "city 4,8"),
    Case("Unit Make Homeless", "Armor", "7,6", "self"),
    Case("Upgrade Unit", "Warriors", "4,4", "city 4,4"),
    Case("Convert Unit", "Phalanx", "7,6", "self"),
    Case("Fortify", "Armor", "7,6", "self"),
    *each(["Plant", "Transform Terrain"], "Engineers", "7,6", "tile 7,6"),
    Case("Cultivate", "Engineers", "7,6", "tile 7,6", 'terrain("Forest", 7, 6)'),
    Case("Build Mine", "Engineers", "7,6", "tile 7,6", 'terrain("Hills", 7, 6)', "extra Mine"),
    Case("Build Irrigation", "Engineers", "7,8", "tile 7,8", "", "extra Irrigation"),
    Case("Build Road", "Engineers", "7,6", "tile 7,6", "", "extra Road"),
    Case("Build Base", "Engineers", "7,6", "tile 7,6", "", "extra Fortress"),
    Case("Clean", "Engineers", "7,6", "tile 7,6", 'extra("Fallout", 7, 6)', "extra Fallout"),
    Case("Pillage", "Armor", "7,6", "tile 7,6", 'extra("Road", 7, 6)', "extra Road"),
    Case("User Action 1", "Armor", "7,6", "unit", FOE),
    Case("User Action 2", "Armor", "11,4", "city 12,4"),
    Case("User Action 3", "Armor", "4,4", "tile 8,6"),
    Case("User Action 4", "Armor", "7,6", "tile 8,6", FOE),
]
