"""Rewrites the files of a ruleset without changing what they mean."""

import re

TOKEN = re.compile(
    r"""[;#][^\n]* | (?:_\(\s*)?"(?:\\.|[^"\\])*"\)? | '(?:\\.|[^'\\])*' | \$(?:\\.|[^$\\])*\$
      | \*include | \*[^*\n]*\* | \[[^]\n]*\] | [\n={},] | [^\s={},;#"'$]+""",
    re.VERBOSE | re.DOTALL,
)
# No rule refers to these by the name of their section.
NAMELESS = re.compile(r"\[(effect|actionenabler|enabler|advance|unit|building|government)_")


def statements(text):
    """Each header, entry and include as its tokens, without comments."""
    found, depth = [[]], 0
    for token in TOKEN.findall(text):
        depth += (token == "{") - (token == "}")
        last = found[-1][-1:]
        if token[0] in ";#" or (token == "\n" and last in ([], ["\n"], [","], ["="], ["{"])):
            continue
        if token == "\n" and depth == 0:
            found.append([])
        else:
            found[-1].append(token)
    return [each for each in found if each]


def sections(text):
    """Lists of statements. The first has whatever stands before any header."""
    found = [[]]
    for statement in statements(text):
        if statement[0].startswith("["):
            found.append([])
        found[-1].append(statement)
    return found


def shuffled(items, chance):
    return chance.sample(items, len(items))


def rewritten_entry(tokens, chance):
    lines = [[]]
    for token in tokens:
        if token in ("\n", "}"):
            lines.append([])
        if token != "\n":
            lines[-1].append(token)
    if tokens[0].endswith("reqs") and len(lines) > 2:
        lines[1:-1] = shuffled(lines[1:-1], chance)
    gap = chance.choice([" ", "\t", "   "])
    return " ; a remark\n".join(gap.join(line) for line in lines if line)


def rewritten(text, chance):
    """With other comments and spaces, other names of sections, and all in another order."""
    before, *rest = sections(text)
    lines = [" ".join(statement) for statement in before]
    names = {}
    for (header, *_), *entries in shuffled(rest, chance):
        if kind := NAMELESS.match(header):
            header = names.setdefault(header.lower(), f"{kind[0]}{chance.getrandbits(48):x}]")
        keys = {entry[0].lower() for entry in entries}
        if len(keys) == len(entries) and "*include" not in keys:
            entries = shuffled(entries, chance)
        lines += ["# a heading", header, *(rewritten_entry(entry, chance) for entry in entries)]
    return "\n".join(lines) + "\n"


def rewrite_ruleset(folder, chance):
    for path in sorted(folder.glob("*.ruleset")):
        # Latin-1 keeps every byte, whatever the file's encoding.
        path.write_text(rewritten(path.read_text("latin-1"), chance), "latin-1")
