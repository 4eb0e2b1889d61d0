"""Numbers, lists and conditions, as they are written in reports on decision trees."""

from collections.abc import Iterable, Sequence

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
    if len(names) > most:
        return f"{', '.join(names[:most])} and {len(names) - most:,} more"
    if last and len(names) > 1:
        return f"{', '.join(names[:-1])} {last} {names[-1]}"
    return ", ".join(names)


def mixed(counts: Iterable[tuple[int, float]], target: Attribute) -> str:
    """Examples by class, as in "Yes 2, No 4"."""
    return listed([f"{target.values[label]} {amount(weight)}" for label, weight in counts], most=10)


def bits(value: float) -> str:
    return f"{abs(value) if round(value, 3) == 0 else value:.3f}"


def value_of(attribute: Attribute, value: float) -> str:
    if attribute.numeric:
        return repr(float(value)).removesuffix(".0")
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
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip() for row in rows
    ]
