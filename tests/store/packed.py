"""The stored form of a game, as src/store/packing.hpp describes it."""

import io
from collections.abc import Iterable
from typing import Any

NOTHING, INTEGER, TEXT, LIST, RECORD, WORD, TABLE = range(7)
BITS = 2**64 - 1


class Table(dict[str, Any]):
    is_whole = True


def checksum(texts: Iterable[bytes]) -> int:
    state = 0
    for text in texts:
        for value in (*text, len(text)):
            bits = ((state ^ value) + 0x9E3779B97F4A7C15 + (state << 6)) & BITS
            bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & BITS
            bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & BITS
            state = bits ^ bits >> 31
    return state - (state >> 63 << 64)


def unpack(packed: bytes) -> Any:
    """A text is bytes, a word is a str, and a record is a dict."""
    stream = io.BytesIO(packed)

    def number() -> int:
        (byte,) = stream.read(1)
        return byte if byte < 128 else byte - 128 + (number() << 7)

    def value() -> Any:
        tag = number()
        if tag == INTEGER:
            return (zigzag := number()) >> 1 ^ -(zigzag & 1)
        if tag == TEXT:
            return stream.read(number())
        if tag == LIST:
            return [value() for _ in range(number())]
        if tag == WORD:
            return names[number() - 1]
        if tag == NOTHING:
            return None
        fields: dict[str, Any] = {}
        if tag == TABLE:
            fields = Table()
            fields.is_whole = bool(number())
        while name := number():
            fields[names[name - 1]] = value()
        return fields

    names = [stream.read(number()).decode() for _ in range(number())]
    return value()


def pack(whole: object) -> bytes:
    names: dict[str, int] = {}

    def number(count: int) -> bytes:
        return bytes([count]) if count < 128 else bytes([count & 127 | 128]) + number(count >> 7)

    def name(text: str) -> bytes:
        return number(names.setdefault(text, len(names) + 1))

    def value(part: object) -> bytes:
        if isinstance(part, int):
            return number(INTEGER) + number(part << 1 ^ part >> 63)
        if isinstance(part, bytes):
            return number(TEXT) + number(len(part)) + part
        if isinstance(part, list):
            return number(LIST) + number(len(part)) + b"".join(map(value, part))
        if isinstance(part, str):
            return number(WORD) + name(part)
        if isinstance(part, dict):
            start = bytes([TABLE, part.is_whole] if isinstance(part, Table) else [RECORD])
            return start + b"".join(name(key) + value(part[key]) for key in part) + number(0)
        return number(NOTHING)

    body = value(whole)
    spelt = [number(len(text)) + text for text in map(str.encode, names)]
    return number(len(names)) + b"".join(spelt) + body
