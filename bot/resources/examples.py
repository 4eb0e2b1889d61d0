"""The tables that ship with Breadbox.

The restaurant's twelve examples and its true tree are from Stuart Russell and Peter Norvig, "Artificial
Intelligence: A Modern Approach", in the chapter on learning from examples. PlayTennis is from J. R. Quinlan,
"Induction of Decision Trees" (1986), with the names that Tom Mitchell's "Machine Learning" gives it.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from random import Random

YES_NO = ("Yes", "No")
RESTAURANT = {
    "Alternate": YES_NO,
    "Bar": YES_NO,
    "FriSat": YES_NO,
    "Hungry": YES_NO,
    "Patrons": ("None", "Some", "Full"),
    "Price": ("$", "$$", "$$$"),
    "Raining": YES_NO,
    "Reservation": YES_NO,
    "Type": ("French", "Italian", "Thai", "Burger"),
    "WaitEstimate": ("0-10", "10-30", "30-60", ">60"),
}
# How the book's figures, and the files that circulate, abbreviate the columns. In lower case.
SHORT_NAMES = {
    **{"alt": "Alternate", "fri": "FriSat", "hun": "Hungry", "pat": "Patrons", "rain": "Raining"},
    **{"res": "Reservation", "est": "WaitEstimate", "wait": "WillWait", "class": "WillWait"},
}
TWELVE = """\
Yes No  No  Yes Some $$$ No  Yes French  0-10  Yes
Yes No  No  Yes Full $   No  No  Thai    30-60 No
No  Yes No  No  Some $   No  No  Burger  0-10  Yes
Yes No  Yes Yes Full $   Yes No  Thai    10-30 Yes
Yes No  Yes No  Full $$$ No  Yes French  >60   No
No  Yes No  Yes Some $$  Yes Yes Italian 0-10  Yes
No  Yes No  No  None $   Yes No  Burger  0-10  No
No  No  No  Yes Some $$  Yes Yes Thai    0-10  Yes
No  Yes Yes No  Full $   Yes No  Burger  >60   No
Yes Yes Yes Yes Full $$$ No  Yes Italian 10-30 No
No  No  No  No  None $   No  No  Thai    0-10  No
Yes Yes Yes Yes Full $   No  No  Burger  30-60 Yes"""

# A class, or an attribute and the subtree for each of its values.
Node = str | tuple[str, Mapping[str, "Node"]]


def _if(attribute: str, yes: Node = "Yes", no: Node = "No") -> Node:
    return attribute, {"Yes": yes, "No": no}


_WHEN_FULL = {
    "0-10": "Yes",
    "10-30": _if("Hungry", yes=_if("Alternate", yes=_if("Raining"), no="Yes"), no="Yes"),
    "30-60": _if("Alternate", yes=_if("FriSat"), no=_if("Reservation", no=_if("Bar"))),
    ">60": "No",
}
TRUE_TREE: Node = ("Patrons", {"Some": "Yes", "Full": ("WaitEstimate", _WHEN_FULL), "None": "No"})
PLAY_TENNIS = """\
Outlook  Temperature Humidity Wind   PlayTennis
Sunny    Hot         High     Weak   No
Sunny    Hot         High     Strong No
Overcast Hot         High     Weak   Yes
Rain     Mild        High     Weak   Yes
Rain     Cool        Normal   Weak   Yes
Rain     Cool        Normal   Strong No
Overcast Cool        Normal   Strong Yes
Sunny    Mild        High     Weak   No
Sunny    Cool        Normal   Weak   Yes
Rain     Mild        Normal   Weak   Yes
Sunny    Mild        Normal   Strong Yes
Overcast Mild        High     Strong Yes
Overcast Hot         Normal   Weak   Yes
Rain     Mild        High     Strong No"""
# The noisy table's rows, and the share of them whose class is wrong.
NOISY_ROWS, NOISE = 600, 0.15

Rows = Iterator[Sequence[str]]
# Whether an attribute's value is Yes.
Has = Callable[[str], bool]


def true_leaves(
    case: Mapping[str, str], node: Node = TRUE_TREE, asked: tuple[str, ...] = ()
) -> Iterator[tuple[str, tuple[str, ...]]]:
    """The class of each leaf that a case could reach, and the attributes on the way. It may lack values."""
    if isinstance(node, str):
        yield node, asked
        return
    attribute, branches = node
    for value in [case[attribute]] if attribute in case else branches:
        yield from true_leaves(case, branches[value], (*asked, attribute))


def _restaurant_all() -> Rows:
    yield (*RESTAURANT, "WillWait")
    for values in product(*RESTAURANT.values()):
        yield (*values, next(true_leaves(dict(zip(RESTAURANT, values, strict=True))))[0])


def _restaurant_noisy() -> Rows:
    header, *rows = _restaurant_all()
    # Of Python's random methods, only random() gives the same numbers in every version.
    chance = Random(0).random
    yield header
    for at, (*values, label) in enumerate(sorted(rows, key=lambda row: chance())[:NOISY_ROWS]):
        is_wrong = int((at + 1) * NOISE) > int(at * NOISE)
        yield (*values, YES_NO[label == "Yes"] if is_wrong else label)


def _go_to_class(has: Has) -> bool:
    return (
        has("Class") and not has("SnowDay") and (not has("Sick") or (not has("Contagious") and has("Able")))
    )


def _truth_table(inputs: Sequence[str], target: str, rule: Callable[[Has], bool]) -> Rows:
    yield (*inputs, target)
    for values in product(YES_NO, repeat=len(inputs)):
        truths = {name: value == "Yes" for name, value in zip(inputs, values, strict=True)}
        yield (*values, "Yes" if rule(truths.__getitem__) else "No")


_INPUTS = ("A", "B")
_DAY = ("Class", "SnowDay", "Sick", "Contagious", "Able")
# Each gives its header and then its rows.
TABLES: dict[str, Callable[[], Rows]] = {
    "restaurant": lambda: iter([(*RESTAURANT, "WillWait"), *map(str.split, TWELVE.splitlines())]),
    "restaurant-all": _restaurant_all,
    "restaurant-noisy": _restaurant_noisy,
    "play-tennis": lambda: map(str.split, PLAY_TENNIS.splitlines()),
    "and": lambda: _truth_table(_INPUTS, "AND", lambda has: has("A") and has("B")),
    "or": lambda: _truth_table(_INPUTS, "OR", lambda has: has("A") or has("B")),
    "xor": lambda: _truth_table(_INPUTS, "XOR", lambda has: has("A") != has("B")),
    "go-to-class": lambda: _truth_table(_DAY, "Go", _go_to_class),
}
