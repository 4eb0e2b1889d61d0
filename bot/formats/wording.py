"""Numbers, lists and conditions, as they are written in reports on decision trees."""

from collections.abc import Iterable, Sequence
from unicodedata import east_asian_width

from bot.id3.conditions import Condition
from bot.id3.examples import GAP, Attribute

# Longer lists end in "and N more".
LISTED = 30


def amount(weight: float) -> str:
    """A number of examples, which has a fraction where some were shared among branches."""
    return f"{weight:,.2f}".rstrip("0").rstrip(".")


def counted(weight: float, noun: str, plural: str = "") -> str:
    return f"{amount(weight)} {noun if amount(weight) == '1' else plural or noun + 's'}"


def listed(names: Sequence[str], last: str = "", most: int = LISTED) -> str:
    comma = "; " if any(", " in name for name in names[:most]) else ", "
    if len(names) > most:
        return f"{comma.join(names[:most])} and {len(names) - most:,} more"
    if last and len(names) > 1:
        return f"{comma.join(names[:-1])} {last} {names[-1]}"
    return comma.join(names)


def mixed(counts: Iterable[tuple[int, float]], target: Attribute) -> str:
    """Examples by class, as in "Yes 2, No 4", or "0: 2, 1: 4" where two numbers would run together."""
    space = ": " if target.values[0][-1:].isdigit() else " "
    return listed([f"{target.values[label]}{space}{amount(weight)}" for label, weight in counts], most=10)


def bits(value: float) -> str:
    return f"{abs(value) if round(value, 3) == 0 else value:.3f}"


def value_of(attribute: Attribute, value: float) -> str:
    if attribute.numeric:
        return f"{repr(float(value)).removesuffix('.0')} {attribute.unit}".rstrip()
    return "missing" if attribute.values[int(value)] == GAP else attribute.values[int(value)]


def branch_of(condition: Condition, attributes: Sequence[Attribute]) -> str:
    """The answer alone: "Full", "not Full" or "≤ 2.45"."""
    value = value_of(attributes[condition.attribute], condition.value)
    return {"=": value, "≠": f"not {value}"}.get(condition.sign, f"{condition.sign} {value}")


def stated(condition: Condition, attributes: Sequence[Attribute]) -> str:
    attribute = attributes[condition.attribute]
    if condition.sign == "?":
        return f"{attribute.name} is not known"
    return f"{attribute.name} {condition.sign} {value_of(attribute, condition.value)}"


def all_of(conditions: Iterable[Condition], attributes: Sequence[Attribute], joint: str = " AND ") -> str:
    return joint.join(stated(condition, attributes) for condition in conditions)


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """The lines of a table, with the first column to the left and the others to the right."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        spaces = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        lines.append("  ".join([row[0] + spaces[0], *map(str.__add__, spaces[1:], row[1:])]).rstrip())
    return lines


def _width(text: str) -> int:
    """In a terminal, where Chinese characters and emoji take two columns."""
    return len(text) + sum(east_asian_width(character) in ("W", "F") for character in text)
