"""Values, conditions and class counts, as they are written in reports on decision trees."""

from collections.abc import Iterable, Sequence

from bot.id3.conditions import Condition
from bot.id3.examples import GAP, Attribute
from bot.text.wording import amount, listed


def mixed(counts: Iterable[tuple[int, float]], target: Attribute) -> str:
    """Examples by class, as in "Yes 2, No 4", or "0: 2, 1: 4" where two numbers would run together."""
    space = ": " if target.values[0][-1:].isdigit() else " "
    return listed([f"{target.values[label]}{space}{amount(weight)}" for label, weight in counts], most=10)


def bits(value: float) -> str:
    return f"{abs(value) if round(value, 3) == 0 else value:.3f}"


def value_of(attribute: Attribute, value: float) -> str:
    if attribute.numeric:
        return f"{repr(float(value)).removesuffix('.0')} {attribute.unit}".rstrip()
    if value >= len(attribute.values):
        return "another value"
    return "missing" if attribute.values[int(value)] == GAP else attribute.values[int(value)]


def split_of(attribute: Attribute, cut: float | None) -> str:
    """What a gain is for: "Patrons", or "Length ≤ 2.45"."""
    return attribute.name if cut is None else f"{attribute.name} ≤ {value_of(attribute, cut)}"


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
