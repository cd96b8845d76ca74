#!/usr/bin/env python3
"""For random rules, Freeciv's server and our engine fire the same effects and sum the same totals.

The server plays a game with the exported rules, and saves. A second server loads that save, and
runs the script's handlers for its players, cities and units. The same save, with what that server
saw, makes a scenario of ours.
EXPORT_SEEDS=1..20 tries other games.
"""

import json
import random
import unittest
from collections import Counter, defaultdict

from exported import PRELUDE, SEEDS, ExportTest, effect, for_later_versions, table
from stock_server import StockServer

PLAYERS = "Player Team Alliance World"
TILES = "Local CAdjacent Adjacent"
CITIES = "City Traderoute"

# A type, some of its names in civ2civ3, and its ranges.
OF_STOCK_FREECIV = (
    ("Tech", "Pottery|Alphabet|Monarchy|Writing|Currency|Map Making|Trade|Literacy", PLAYERS),
    ("TechFlag", "Bridge|Bonus_Tech|Claim_Ocean_Limited", PLAYERS),
    ("MinTechs", "12|16|20|28|40", "Player Team Alliance"),
    ("Gov", "Despotism|Tribal|Monarchy|Republic|Anarchy", "Player"),
    ("Achievement", "Land Ahoy|Literate|Cultured City|Multicultural", PLAYERS),
    ("Style", "European|Classical|Asian|Tropical", "Player"),
    ("AI", "Hard|Normal", "Player"),
    ("Nation", "Roman|Chinese|Zulu|Inca", PLAYERS),
    ("NationGroup", "Ancient|African|Asian", PLAYERS),
    ("Nationality", "Roman|Chinese|Zulu", CITIES),
    ("DiplRel", "War|Team|Never met|Cease-fire|Has embassy|Gives shared vision", PLAYERS),
    ("Building", "Palace|Temple|Barracks|Granary|City Walls|Library", CITIES),
    ("Building", "Palace", "Continent Player Team Alliance"),
    ("Building", "Pyramids|Colossus|Hanging Gardens", f"Continent {PLAYERS}"),
    ("Good", "Goods", "City"),
    ("MinSize", "2|3|5", CITIES),
    ("MinCulture", "1|5|40", f"{CITIES} {PLAYERS}"),
    ("Age", "5|20|35|100", "City Player"),
    ("Terrain", "Grassland|Plains|Forest|Hills|Ocean", f"{TILES} {CITIES}"),
    ("TerrainClass", "Land|Oceanic", f"{TILES} {CITIES}"),
    ("TerrainFlag", "NoCities|CanHaveRiver|Starter", f"{TILES} {CITIES}"),
    ("TerrainAlter", "CanIrrigate|CanMine|CanRoad", "Local"),
    ("Extra", "Road|River|Irrigation|Wheat", f"{TILES} {CITIES}"),
    ("ExtraFlag", "NativeTile|NaturalDefense|AutoOnCityCenter", f"{TILES} {CITIES}"),
    ("RoadFlag", "River|UnrestrictedInfra", f"{TILES} {CITIES}"),
    ("BaseFlag", "NoAggressive", f"{TILES} {CITIES}"),
    ("CityTile", "Center", TILES),
    ("MaxUnitsOnTile", "0|1|2", TILES),
    ("UnitType", "Warriors|Settlers|Workers|Explorer|Phalanx", "Local"),
    ("UnitFlag", "NonMil|Settlers|Cities|IgTer", "Local"),
    ("UnitClass", "Land|Small Land|Trireme", "Local"),
    ("UnitClassFlag", "CanFortify|CanOccupyCity|ZOC", "Local"),
    ("UnitState", "Transported|Transporting|HasHomeCity|OnNativeTile|OnLivableTile", "Local"),
    ("BuildingGenus", "Improvement|GreatWonder", "Local"),
    ("Building", "Temple|Pyramids", "Local"),
    ("OutputType", "Food", "Local"),
    ("Specialist", "elvis", "Local"),
    ("Action", "Attack", "Local"),
    ("MinYear", "-3000|-500", "World"),
    ("MinCalFrag", "0|1|2", "World"),
    ("Topology", "WrapX|WrapY|ISO", "World"),
    ("ServerSetting", "killstack|migration", "World"),
)
OF_MARKERS = (
    ("Variable", "mark|mark >= 2|mark < 2|mark = 1|era", f"City {PLAYERS}"),
    ("Discovery", "nets|songs", "City Player World"),
    ("Knowledge", "shipbuilding >= 2", "City Player World"),
    ("GroupSkill", "netting", "City Player"),
)
OF_LATER_EVENTS = (
    ("MinHitPoints", "10|20", "Local"),
    ("MinVeteran", "1", "Local"),
    ("CityTile", "Claimed", "Tile"),
)
OF_EVENTS_ONLY = (
    ("Formula", "size > 2|gold > 9 * techs|units > 2 * cities|var(mark) > 1", "Local"),
    ("Formula", "count(target_near) > 1|count(target_guests) > 0|count(target_big) = 1", "Local"),
    ("MinTechs", "12|16|20|28|40", "World"),
    ("CityNearby", "0|2|13", "Tile"),
    ("Effect", "Capital_City|Empire_Size_Base > 10|Make_Content >= 1", "Local"),
    ("Building", "Temple|Barracks", PLAYERS),
    ("MinCities", "3|6", "Player"),
    ("OriginalOwner", "Roman|Zulu", "City"),
    ("CityStatus", "OwnedByOriginal", "City"),
    ("PlayerState", "Barbarian|HasCapital", "Player"),
    ("PlayerFlag", "ai", "Player"),
    ("UnitType", "Settlers|Workers", "Tile Adjacent"),
)
SURVIVING = (("Tech", "Writing|Flight"), ("Building", "Pyramids|Colossus"), ("Nation", "Zulu|Inca"))
EVENTS = ("Tech_Researched", "Disaster", "Building_Built", "Unit_Moved")
# Whole years of SEASONS, since a save lacks the fragment of the year.
TURNS = 36
ROLLS = (0, 33, 34, 70)
SUMMED = "Spy_Resistant"

# Writing marks its player, and growth its city.
MARKS = (
    effect("mark_player", "Tech_Researched", "Add_Variable", "Tech, Writing, Local", value="mark")
    + effect("mark_city", "City_Grew", "Add_Variable", value="mark", range="City")
    + effect("mark_world", "City_Grew", "Variable", value="era", range="World")
    + effect("mark_big", "City_Grew", "Variable", value="mark", target="target_big")
    + effect("mark_far", "City_Built", "Add_Variable", value="mark", range="City", delay=9)
    + """
[target_big]
kind = "City"
of = "Any"
pick = "Most"
by = "size"
condition = "has: MinSize, 5"
[target_near]
kind = "City"
of = "Any"
within = 6
condition = "has: Formula, distance > 3"
[target_guests]
kind = "Unit"
of = "Foreign"
within = "4 + size"
"""
)
DISCOVERIES = [
    {
        "id": "nets",
        "name": "Nets",
        "gainConditions": ["[ANY_N_CELL]cell_biome_type_presence:water"],
        "gainEffects": ["add_group_knowledge:shipbuilding,10", "add_group_skill:netting"],
        "eventTimeToTrigger": 90_000_000,
    },
    {"id": "songs", "name": "Songs", "eventTimeToTrigger": 300_000_000, "spreadChance": 3},
]
OF_SURROUNDINGS = (
    "cell_arability:0.4",
    "[AT_LEAST_N_CELLS:2]cell_biome_type_presence:water",
    "[ALL_N_CELLS]cell_hilliness:0.01",
    "[ANY_N_GROUP]has: Discovery, nets",
    "[ALL_N_GROUPS]group_population:30000",
)

# The calendar then has effects of its own, of a type that the probes use too.
SEASONS = '[calendar]\nfragments = 3\n[effect_season]\ntype = "Turn_Fragments"\nvalue = 2\n'

PLAY = """
next_turn(%(turns)d)
local cities = {}
for player in players_iterate() do
  for city in player:cities_iterate() do cities[#cities + 1] = city end
end
local port = cities[1]
for _, city in ipairs(cities) do
  for tile in city.tile:square_iterate(1) do
    if tile.terrain:rule_name() == "Ocean" and tile:num_units() == 0 then
      port = { owner = city.owner, tile = tile }
    end
  end
end
local ship = unit_of(port.owner, "Trireme", port.tile)
port.owner:create_unit_full(port.tile, find.unit_type("Warriors"), 0, nil, -1, -1, ship)
server.save("surveyed")
"""

SURVEY = """
local players, cities, units = {}, {}, {}
for player in players_iterate() do
  players[#players + 1] = player
  for city in player:cities_iterate() do cities[#cities + 1] = city end
  for unit in player:units_iterate() do
    if unit.id %% 3 == 0 or unit.tile.terrain:class_name() == "Oceanic" then
      units[#units + 1] = unit
    end
  end
end
local rolls, asked = { %(rolls)s }, 0
local function ask(command, handler, ...)
  asked = asked + 1
  local face = rolls[1 + asked %% #rolls]
  roll(face)
  told = {}
  handler(...)
  print("ask", face, command)
  for _, message in ipairs(told) do print("fired", message:match("[%%w_]+$")) end
end
for _, player in ipairs(players) do
  ask(string.format('Tech_Researched @p%%d about Pottery', player.id),
    civrules_tech_researched, find.tech_type("Pottery"), player)
end
for i, city in ipairs(cities) do
  print("total", math.floor(effects.city_bonus(city, "%(summed)s")), city.name)
  ask(string.format('Disaster "%%s" about Fire', city.name),
    civrules_disaster_occurred, "Fire", city, true)
  local building = i %% 2 == 0 and "Temple" or "Pyramids"
  ask(string.format('Building_Built "%%s" about %%s', city.name, building),
    civrules_building_built, find.building_type(building), city)
end
for _, unit in ipairs(units) do
  ask(string.format("Unit_Moved @u%%d", unit.id), civrules_unit_moved, unit)
end
"""


class RandomRules:
    def __init__(self, seed: int, version: str) -> None:
        self.dice = random.Random(seed)
        gone = {"3.0": (), "3.1": ("BaseFlag",), "3.2": ("BaseFlag", "Topology")}[version]
        stock = tuple(kind for kind in OF_STOCK_FREECIV if kind[0] not in gone)
        is_later = version > "3.0"
        kinds = stock + OF_MARKERS + OF_EVENTS_ONLY + (OF_LATER_EVENTS if is_later else ())
        self.text = MARKS + SEASONS
        self.effects: dict[str, list[str]] = defaultdict(list)
        """The sections of each event."""
        self.lone_types: dict[str, str] = {}
        """For the sections that test a single requirement, its type."""
        for kind in kinds:
            for scope in kind[2].split():
                for event in EVENTS:
                    row = self.row((kind[0], kind[1], scope))
                    absent = f'condition = "[NOT]has: {row}"\n'
                    if kind in stock:
                        absent = table("nreqs", [row])
                    self.lone_types[self.add(event, absent)] = kind[0]
                    self.lone_types[self.add(event, f'condition = "has: {row}"\n')] = kind[0]
        for test in OF_SURROUNDINGS:
            for event in EVENTS:
                self.add(event, f'condition = "{test}"\n')
                self.add(event, f'condition = "[NOT]({test})"\n')
        for kind_name, names in SURVIVING:
            for name in names.split("|"):
                rows = (
                    f'"type", "name", "range", "survives"\n"{kind_name}", "{name}", "World", TRUE'
                )
                self.add(EVENTS[0], f"nreqs = {{ {rows}\n}}\n")
        for _ in range(200):
            low = self.dice.randrange(3)
            chance = f"req_random_range = {low}, {self.dice.randint(low + 1, 3)}, 3\n"
            condition = self.condition(kinds, 3)
            self.add(self.dice.choice(EVENTS), f'{chance}condition = "{condition}"\n')
        for i in range(30):
            self.text += (
                f'[effect_sum_{i}]\ntype = "{SUMMED}"\nvalue = {self.dice.randint(1, 999)}\n'
            )
            summed = stock + (OF_MARKERS * 3 if is_later else ())
            self.text += f'condition = "{self.condition(summed, 2)}"\n'

    def add(self, event: str, more: str) -> str:
        name = str(sum(map(len, self.effects.values())))
        self.effects[event].append(f"effect_{name}")
        self.text += effect(name, event, "Message", value=f"effect_{name}") + more
        return f"effect_{name}"

    def row(self, kind: tuple[str, str, str]) -> str:
        name, scope = self.dice.choice(kind[1].split("|")), self.dice.choice(kind[2].split())
        name = f'\\"{name}\\"' if "(" in name else name
        return f"{kind[0]}, {name}, {scope}"

    def condition(self, kinds: tuple[tuple[str, str, str], ...], depth: int) -> str:
        negation = self.dice.choice(("", "", "[NOT]"))
        if depth == 0 or self.dice.random() < 0.2:
            return f"{negation}has: {self.row(self.dice.choice(kinds))}"
        operator = self.dice.choice(("[AND]", "[OR]", "[OR]"))
        chain = operator.join(f"({self.condition(kinds, depth - 1)})" for _ in range(2))
        return f"{negation}({chain})" if negation else chain


class Agreement(ExportTest):
    def survey(self, seed: int) -> list[str]:
        # A leader's name brings the nation: Roman, Chinese, Zulu and Greek.
        players = [f'create "{name}"' for name in ("Romulus", "Zhou Enlai", "Mnguni", "Gorgo")]
        players += ["team Romulus 0", 'team "Zhou Enlai" 0', "hard", "normal Mnguni"]
        settings: dict[str, object] = {"gameseed": seed, "mapseed": seed, "size": 1}
        settings |= {"techlevel": 10, "shieldbox": 30, "foodbox": 50}
        settings |= {"team_pooled_research": "disabled"}
        self.play(PLAY % {"turns": TURNS}, players=players, settings=settings)
        folders = (self.folder / "exported", self.folder / "surveyed.sav")
        with StockServer(*folders, version=self.version) as server:
            said = server.lua(PRELUDE + SURVEY % {"rolls": str(ROLLS)[1:-1], "summed": SUMMED})
            self.assertEqual(server.errors, [])
        return said

    def compare(self, seed: int) -> None:
        rules = RandomRules(seed, self.version)
        (self.folder / "ways.json").write_text(json.dumps({"discoveries": DISCOVERIES}))
        self.export(rules.text, "--plugin", "ways.json", ruleset="civ2civ3")
        lines = ["ruleset civ2civ3", "plugin ./mine.ruleset", "plugin ./ways.json"]
        lines.append("game surveyed.sav")
        firings: list[tuple[str, str, set[str]]] = []
        totals = []
        for line in self.survey(seed):
            word, rest = line.split("\t", 1)
            if word == "total":
                total, city = rest.split("\t", 1)
                totals.append(f'expect "{city}" effect {SUMMED} {total}')
            elif word == "ask":
                face, command = rest.split("\t", 1)
                firings.append((face, command, set()))
            else:
                firings[-1][2].add(rest)

        lines += ['test "totals"', *totals]
        for number, (face, command, fired) in enumerate(firings):
            lines += [f'test "firing {number}"', f"roll {face}", f"fire {command}"]
            sections = rules.effects[command.split()[0]]
            lines += [f"expect fired mine:{name} {int(name in fired)}" for name in sections]
        self.holds_here("\n".join(lines) + "\n")

        fired_types = Counter(rules.lone_types.get(name) for *_, fired in firings for name in fired)
        self.assertEqual(set(rules.lone_types.values()) - set(fired_types), set())
        self.assertGreater(len({total.split()[-1] for total in totals}), 3)

    def test_both_fire_the_same_effects(self) -> None:
        for seed in SEEDS:
            with self.subTest(seed=seed):
                self.compare(seed)


globals().update(for_later_versions(Agreement))

if __name__ == "__main__":
    unittest.main()
