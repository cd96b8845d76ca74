"""A client that was written for an earlier release keeps working."""

import copy
import gzip
import json
import unittest
from collections.abc import Iterator
from typing import Any

from harness import SOURCE
from serving import SCHEMA

Document = dict[str, Any]
LOWER_BOUNDS, UPPER_BOUNDS = ("minimum",), ("maximum", "maxLength", "maxItems")


def resolved(part: Any, document: Document) -> Any:
    if isinstance(part, list):
        return [resolved(item, document) for item in part]
    if not isinstance(part, dict):
        return part
    if "$ref" in part:
        *_, shelf, name = part["$ref"].split("/")
        return resolved(document["components"][shelf][name], document)
    return {key: resolved(value, document) for key, value in part.items()}


def as_object(params: list[Document]) -> Document:
    return {
        "type": "object",
        "properties": {param["name"]: param["schema"] for param in params},
        "required": [param["name"] for param in params if param.get("required")],
    }


def changes(old: Document, new: Document, place: str, is_input: bool) -> Iterator[str]:
    """What a client sends may become freer, and what it receives may say more."""
    wide, narrow = (new, old) if is_input else (old, new)
    is_kept = (
        old.get("type") == new.get("type")
        and len(old.get("oneOf", [])) == len(new.get("oneOf", []))
        and set(wide.get("required", [])) <= set(narrow.get("required", []))
        and set(old.get("properties", [])) <= set(new.get("properties", []))
        and ("enum" not in new or set(old.get("enum", [None])) <= set(new["enum"]))
        and all(wide[key] <= narrow.get(key, -(2**64)) for key in LOWER_BOUNDS if key in wide)
        and all(wide[key] >= narrow.get(key, 2**64) for key in UPPER_BOUNDS if key in wide)
    )
    if not is_kept:
        yield place
        return
    for name, member in old.get("properties", {}).items():
        yield from changes(member, new["properties"][name], f"{place}.{name}", is_input)
    for before, after in zip(old.get("oneOf", []), new.get("oneOf", []), strict=True):
        yield from changes(before, after, place, is_input)
    if "items" in old:
        yield from changes(old["items"], new["items"], f"{place}[]", is_input)


def breaks(old: Document, new: Document) -> Iterator[str]:
    old, new = resolved(old, old), resolved(new, new)
    for group, is_input in (("methods", True), ("x-notifications", False)):
        methods = {method["name"]: method for method in new[group]}
        for before in old[group]:
            name = before["name"]
            if not (after := methods.get(name)):
                yield name
                continue
            was, now = as_object(before["params"]), as_object(after["params"])
            if list(was["properties"]) != list(now["properties"])[: len(before["params"])]:
                yield f"{name}: the order of its parameters"
            yield from changes(was, now, name, is_input)
            if is_input:
                results = before["result"]["schema"], after["result"]["schema"]
                yield from changes(*results, f"{name} -> result", False)
    for name, error in old["components"]["errors"].items():
        if new["components"]["errors"].get(name, {}).get("code") != error["code"]:
            yield f"the error {name}"


class Compatibility(unittest.TestCase):
    def test_the_schema_keeps_the_promises_of_each_earlier_one(self) -> None:
        earlier = sorted(SOURCE.glob("tests/service/openrpc-*.json.gz"))
        self.assertTrue(earlier)
        for file in earlier:
            old = json.loads(gzip.decompress(file.read_bytes()))
            self.assertEqual(list(breaks(old, SCHEMA)), [], file.name)

    def test_a_broken_promise_is_found(self) -> None:
        new = copy.deepcopy(SCHEMA)
        methods = {method["name"]: method for method in new["methods"]}
        new["methods"].remove(methods["world.free"])
        methods["world.new"]["params"].reverse()
        extra = {"name": "extra", "schema": {"type": "string"}}
        methods["world.fire"]["params"].append(extra | {"required": True})
        methods["world.save"]["params"].append(extra)
        methods["world.get"]["result"]["schema"] = {"type": "string"}
        self.assertEqual(
            sorted(breaks(SCHEMA, new)),
            [
                "world.fire",
                "world.free",
                "world.get -> result",
                "world.new: the order of its parameters",
            ],
        )


if __name__ == "__main__":
    unittest.main()
