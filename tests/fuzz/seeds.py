"""Usage: seeds.py FOLDER. Cuts our own rules, tests and schema into inputs for the fuzzers."""

from __future__ import annotations

import functools
import gzip
import json
import operator
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from save_text import with_rows, without_computer_players
from stock_server import VERSIONS, StockServer, require

SOURCE = Path(__file__).resolve().parents[2]


def texts(pattern: str) -> Iterator[str]:
    for folder in ("rulesets", "tests", "data", "contrib"):
        for path in sorted((SOURCE / folder).rglob(pattern)):
            if "new-plugin" not in path.parts:  # Templates, with blanks to fill in.
                yield path.read_text(encoding="utf-8")


def sections() -> Iterator[str]:
    for text in texts("*.ruleset"):
        pieces = re.split(r"(?m)^(?=\[)", text)
        for start in range(0, len(pieces), 3):
            yield "".join(pieces[start : start + 3])
        yield '[datafile]\noptions = "+Freeciv-3.0-ruleset"\n' + "".join(pieces[2:5])


def documented(language: str) -> Iterator[str]:
    """The manual's examples in that language."""
    for path in sorted((SOURCE / "docs").glob("*.md")):
        yield from re.findall(rf"(?ms)^```{language}\n(.*?)^```", path.read_text(encoding="utf-8"))


def stories() -> Iterator[str]:
    """Each event effect with the sections that it leads to, since a part alone would not load."""
    chronicles = "".join(texts("chronicles/*.ruleset"))
    for text in (chronicles, *texts("stories.ruleset"), *documented("ini")):
        by_name = {
            found[1]: found[0] for found in re.finditer(r"(?ms)^\[(\w+)\].*?(?=^\[|\Z)", text)
        }
        for first in by_name:
            if first.startswith("effect_") and '"Event"' in by_name[first]:
                names = [first]
                for name in names:
                    named = dict.fromkeys(re.findall(r"\w+", by_name[name]))
                    names += [each for each in named if each in by_name and each not in names]
                story = "".join(by_name[name] for name in names)
                # Or it would seldom fire in the few turns that are played.
                story = re.sub(r"(?m)^req_random.*\n", "", story)
                yield story.replace('"Chronicle"', '"City_Turn"')


def lua() -> Iterator[str]:
    for text in (*texts("*.lua"), *documented("lua")):
        yield from re.split(r"(?m)(?<=^end\n)\n", text)
    yield "local a <const>, b <close> = 0x1.8p1, nil; ::on:: goto on"
    yield "repeat x = [==[a]==] .. '\\u{41}\\x41\\65\\z ' --[[b]] until ~1e3 // 2 >> 1 ~= ..."


def script_state() -> Iterator[str]:
    """In the form of data/script/variables.lua. The fuzzer uses what the global `saved` holds."""
    opening = '{"serial",1048600},\n{"table","_G",{},0,"saved",{1},"listenv",{}},\n'
    objects = "Unit City Player Tile Team Direction Terrain Tech_Type Action Counter Game_Info"
    for records in (
        '{"table",1,{},4,1,1,2,0x1.4p+1,3,"a\\0b",4,true,"ring",{1},"f",{"string.format"}}',
        '{"table",1,{},0,"add",{2},"read",{3}},\n'
        '{"source","=line","local n function a() n = n + 1 end function r() return n end"},\n'
        '{"cell",0},\n{"function",2,1,2,1},\n{"function",3,1,3,1}',
        '{"table",1,{2},0,{"Unit",1},{"(hidden)"}},\n{"table",2,{},0,"__index",{3}},\n'
        '{"cell",{"_G"}},\n{"function",3,"@default.lua",2,1},\n'
        '{"table","const_mt.__index",{},0,"limit",3},\n{"table","(strings)",{2},0}',
        '{"table",1,{},2,1,{"Unit_Type","Wayfinder"},2,{"Nation_Type","Eskerling"}}',
        *(f'{{"table",1,{{}},1,1,{{"{kind}",1}}}}' for kind in objects.split()),
    ):
        yield opening + records


def editor() -> Iterator[str]:
    """In the form that editor_fuzzer.cpp describes, with the files in its order."""

    def line(method: str, **params: object) -> str:
        document = {"textDocument": {"version": 1}}
        number = {} if "/did" in method or method == "exit" else {"id": 1}
        return json.dumps({**number, "method": method, "params": document | params}) + "\n"

    rules = SOURCE / "contrib/hosts/rules"
    events = (rules / "events.ruleset").read_text(encoding="utf-8")
    files = (
        [events, *list(stories())[::12]],
        [(rules / "Discoveries/boats.json").read_text(encoding="utf-8")],
        list(documented("lua")),
        [text for text in scenarios() if "ruleset hearth" in text and len(text) < 600][:1],
        list(texts("plugin.ini"))[:2],
    )
    wishes = {"hover": {"contentFormat": ["markdown"]}, "rename": {"prepareSupport": True}}
    methods = (
        "completion hover definition references prepareRename rename documentSymbol codeAction"
    )
    for number, samples in enumerate(files):
        for text in samples:
            lines = text.splitlines()
            for row in range(0, len(lines), 1 + len(lines) // 4):
                place = {"line": row, "character": len(lines[row]) * 3 // 4}
                span = {"start": place, "end": place}
                asked = {"position": place, "range": span, "newName": "Other"}
                yield "".join(
                    [
                        str(number),
                        line("initialize", capabilities={"textDocument": wishes}),
                        line("textDocument/didOpen"),
                        *(line(f"textDocument/{name}", **asked) for name in methods.split()),
                        line(
                            "textDocument/didChange", contentChanges=[{"range": span, "text": "x"}]
                        ),
                        line("textDocument/codeAction", range=span),
                        "\n" + text,
                    ]
                )
    closing = ("textDocument/didOpen", "textDocument/didSave", "textDocument/didClose", "shutdown")
    yield "0" + "".join(map(line, ("initialize", *closing, "exit"))) + "Content-Length: 2\n"


def discovery_entries() -> Iterator[dict[str, Any]]:
    for text in texts("Discoveries/*.json"):
        yield from json.loads(text)["discoveries"]


def discoveries() -> Iterator[str]:
    return (json.dumps({"discoveries": [entry]}, indent=1) for entry in discovery_entries())


def conditions() -> Iterator[str]:
    for entry in discovery_entries():
        yield from re.findall(r'"([^"]*:[^"]*)"', json.dumps(list(entry.values())))
    for text in texts("*.ruleset"):
        yield from re.findall(r'(?m)^(?:condition|value|amount|by|weight) *= *"(.*)"', text)
        yield from re.findall(r'"Formula", *"(.*?)"', text)
    yield "min(count(target_x), var(x)) - rand(size) / max(1, turn)"


def scenarios() -> Iterator[str]:
    for text in texts("*.scenario"):
        opening, *tests = re.split(r"(?m)^test .*\n", re.sub(r"(?m)^#.*\n", "", text))
        yield from (opening + test for test in tests)


def commands() -> Iterator[str]:
    manual = (SOURCE / "docs/playing.md").read_text(encoding="utf-8")
    manual += "".join(texts("help/*"))
    lines = set(re.findall(r"`([a-z][^`\n]*)`", manual))
    lines |= set(re.findall(r'"([a-z]+ [\w ,]+)"', "".join(texts("console/*_test.cpp"))))
    return (f"found\n{line}\nend\n" for line in sorted(lines))


def requests() -> Iterator[str]:
    def line(method: str, params: object) -> str:
        return json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}) + "\n"

    samples = {"integer": 1, "string": "Sailing", "boolean": True, "array": [], "object": {}}
    world = line("world.new", {}) + line("world.add_player", [1, 1])
    schema = json.loads((SOURCE / "data/openrpc.json").read_text())

    def follow(node: Any) -> Any:
        if "$ref" not in node:
            return node
        return functools.reduce(operator.getitem, node["$ref"].split("/")[1:], schema)

    for method in schema["methods"]:
        params = {
            each["name"]: samples.get(str(follow(each["schema"]).get("type")), 1)
            for each in map(follow, method["params"])
        }
        opening = world if method["name"].startswith("world.") else line("game.join", {})
        yield opening + line(method["name"], params)
    yield from re.findall(r'(?m)^\{"jsonrpc".*\n', (SOURCE / "docs/service.md").read_text())


def with_orders_and_stories(save: str) -> str:
    """As people leave it, on a server that has played an export of the plugin `chronicles`."""
    orders = {"orders_length": "3", "orders_list": '"mma"', "dir_list": '"26?"'}
    save = with_rows(without_computer_players(save), "u", lambda _: orders)
    city = re.findall(r'(?m)^c=\{"y","x","id".*\n\d+,\d+,(\d+)', save)[0]
    parts = f"player=0 city={city} tile=5 turns=1 kind:Tech about:Pottery"
    variables = (
        f'choices_1="rule:chronicles:effect_mint {parts}"',
        f'delayed_1="rule:chronicles:outcome_pay_a_little {parts}"',
        f'group_city{city}="held_faith_of_the_lantern=1 due_faith_of_the_lantern=2"',
        "value_player0_realmZ5funrest=1",
        "turns_player0_realmZ5funrest=2",
        "once_world_chroniclesZ3aeffectZ5fmint=3",
    )
    return save.replace("vars=$", "vars=$" + "".join(f"civrules_{each}\n" for each in variables))


def saves() -> Iterator[str]:
    size = {"mapsize": "XYSIZE", "xsize": 16, "ysize": 16, "startunits": "ccwx"}
    for version in VERSIONS:
        data = require(version).data
        for turns in (1, 25):
            with StockServer(data / "classic", version=version) as server:
                save = server.play(turns=turns, players=2, seed=1, settings=size).save.decode()
            yield save
        yield with_orders_and_stories(save)
        # The same map before anybody has started on it, and a scenario that is only a script.
        yield re.sub(r"(?m)^server_state=.*", 'server_state="S_S_INITIAL"', save)
        yield gzip.decompress((data / "scenarios/tutorial.sav.gz").read_bytes()).decode()


def dictionary() -> str:
    """Every name that the manual sets as code, in libFuzzer's form."""
    manual = "".join(path.read_text(encoding="utf-8") for path in (SOURCE / "docs").glob("*.md"))
    names = set(re.findall(r"`([][A-Za-z_.:]{2,40})[` ]", manual))
    return "".join(f'"{name}"\n' for name in sorted(names))


def main() -> None:
    of_rules = (conditions, discoveries, lua, sections, stories)
    for make in (*of_rules, commands, editor, requests, saves, scenarios, script_state):
        folder = Path(sys.argv[1]) / make.__name__
        folder.mkdir(parents=True, exist_ok=True)
        for number, text in enumerate(make()):
            (folder / f"seed-{number}").write_text(text, encoding="utf-8")
    (Path(sys.argv[1]) / "names.dict").write_text(dictionary(), encoding="utf-8")


if __name__ == "__main__":
    main()
