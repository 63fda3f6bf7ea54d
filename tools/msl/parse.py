"""Finds the entry point of a Metal shader, and what has an attribute."""

import re
from dataclasses import dataclass

from pipeline.errors import Failed

ENTRY = re.compile(
    r"(?m)^(?:\[\[.*?\]\] )*?(?:\[\[)?(kernel|vertex|fragment|mesh|object)(?:\]\])? (\w+) (\w+)\(([^{]*)\)\s*\{"
)
DECLARATION = re.compile(r"(?s)(\S.*?[ *&])(\w+) ?(?:\[(\d+)\] )?((?:\[\[.*?\]\] ?)+)(?:\[(\d+)\])?")


@dataclass
class Entry:
    kind: str
    returns: str
    name: str
    parameters: list[str]


@dataclass
class Declaration:
    type: str
    name: str
    attribute: str
    argument: str
    # The attributes after the first, and the length of an array.
    more: str
    length: int


def entry(code: str) -> Entry:
    found = ENTRY.search(code)
    if not found:
        raise Failed("error: there is no entry point")
    return Entry(found[1], found[2], found[3], _items(found[4]))


def _items(parameters: str) -> list[str]:
    """Splits at the commas outside brackets."""
    found, depth = [""], 0
    for letter in parameters:
        depth += (letter in "<([") - (letter in ">)]")
        if letter == "," and depth == 0:
            found.append("")
        else:
            found[-1] += letter
    return [item.strip() for item in found if item.strip()]


def declarations(items: list[str]) -> list[Declaration]:
    """The parameters, fields or constants that have an attribute."""
    found = []
    for match in filter(None, (DECLARATION.match(item.strip()) for item in items)):
        kind, name, length_before, attributes, length_after = match.groups("")
        first, _, more = re.sub(r"\]\] ?\[\[", ",", attributes.strip())[2:-2].strip().partition(",")
        attribute, _, argument = first.partition("(")
        length = int(length_before or length_after or 0)
        found.append(Declaration(kind.strip(), name, attribute, argument.rstrip(")"), more, length))
    return found


def structs(code: str) -> dict[str, list[str]]:
    """The lines of each."""
    return {name: body.splitlines() for name, body in re.findall(r"(?ms)^struct (\w+)\s*\{(.*?)^\};", code)}


def fields(code: str, struct: str) -> list[Declaration]:
    return declarations(structs(code).get(struct, []))


def constants(code: str) -> list[Declaration]:
    return declarations(re.findall(r"(?m)^constant .*\[\[function_constant.*", code))
