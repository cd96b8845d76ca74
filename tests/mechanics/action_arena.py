"""Sets positions up on the server of Freeciv 3.2, and says an action to it and to us."""

from collections.abc import Mapping
from pathlib import Path

from action_cases import Case
from save_text import without_computer_players
from stock_server import StockServer

SETTINGS = {
    "mapsize": "XYSIZE",
    "xsize": 16,
    "ysize": 16,
    "topology": "",
    "wrap": "",
    "animals": 0,
    "huts": 0,
    "onsetbarbs": 1,
    "diplchance": 100,
    "razechance": 0,
    "occupychance": 100,
    "fogofwar": "DISABLED",
    "revealmap": "START",
    "trademindist": 1,
    "startunits": "c",
    "threaded_save": "DISABLED",
}
LUA = """
us, them, barbarians = find.player(0), find.player(1), find.player(2)
function unit(owner, kind, x, y, hp, moves, home, transport, level)
  last = edit.create_unit_full(owner, find.tile(x, y), find.unit_type(kind), level or 0, home,
                               moves or -1, hp or -1, transport)
  return last
end
function extra(name, x, y) edit.create_extra(find.tile(x, y), name) end
function terrain(name, x, y) edit.change_terrain(find.tile(x, y), find.terrain(name)) end
function city(owner, x, y, ...)
  edit.create_city(owner, find.tile(x, y), "C" .. x .. "x" .. y)
  local made = find.tile(x, y):city()
  for _, name in ipairs({...}) do edit.create_building(made, find.building_type(name)) end
  return made
end
function clear_units()
  for tile in whole_map_iterate() do
    while tile:num_units() > 0 do
      for each in tile:units_iterate() do edit.unit_kill(each, "editor", nil) break end
    end
  end
end
function reset()
  clear_units()
  for _, tile in ipairs({find.tile(7, 6), find.tile(8, 6), find.tile(7, 8)}) do
    terrain("Grassland", tile.x, tile.y)
    for _, name in ipairs({"Hut", "Fortress", "Road", "Fallout"}) do
      edit.remove_extra(tile, name)
    end
  end
end
function clear()
  clear_units()
  for tile in whole_map_iterate() do
    if tile:city() then edit.remove_city(tile:city()) end
  end
  for tile in whole_map_iterate() do
    terrain((tile.y == 9 or tile.y == 10) and "Ocean" or "Grassland", tile.x, tile.y)
    for _, name in ipairs({"River", "Resources", "Wheat", "Fish", "Whales"}) do
      edit.remove_extra(tile, name)
    end
  end
end
"""


def write_start(ruleset: Path, settings: Mapping[str, object], path: Path) -> None:
    """Writes a save of two players who move only when they are told to."""
    with StockServer(ruleset, version="3.2") as server:
        played = server.play(turns=1, players=2, seed=1, settings=settings).save.decode()
    path.write_text(without_computer_players(played))


def saved(server: StockServer) -> str:
    server.console("save now")
    path = server.home / "saves/now.sav"
    text = path.read_text()
    path.unlink()
    return text


def lua_arguments(case: Case) -> str:
    kind, _, place = case.target.partition(" ")
    noun, _, name = case.detail.partition(" ")
    tile = f"find.tile({place})"
    target = {"unit": ["victim"], "self": [], "tile": [tile], "city": [f"{tile}:city()"]}[kind]
    finder = {"building": "find.building_type", "tech": "find.tech_type", "extra": "tostring"}
    detail = [f'{finder[noun]}("{name}")'] if noun else []
    return ", ".join(["actor", f'find.action("{case.action}")', *target, *detail])


def our_command(case: Case, actor: str, victim: str) -> str:
    kind, _, place = case.target.partition(" ")
    target = f"unit {victim}" if kind == "unit" else place
    detail = "" if case.detail.startswith("extra") else case.detail
    return f'do {actor} "{case.action}" {target} {detail}'
