"""The tables that ship with Breadbox.

The restaurant's twelve examples and its true tree are from Stuart Russell and Peter Norvig, "Artificial
Intelligence: A Modern Approach", in the chapter on learning from examples.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product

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

Rows = Iterator[Sequence[str]]
# Whether an attribute has a value, which is Yes unless another is named.
Has = Callable[..., bool]


def _will_wait(has: Has) -> bool:
    if not has("Patrons", "Full"):
        return has("Patrons", "Some")
    if has("WaitEstimate", "30-60"):
        return has("FriSat") if has("Alternate") else has("Reservation") or has("Bar")
    if has("WaitEstimate", "10-30"):
        return not (has("Hungry") and has("Alternate") and not has("Raining"))
    return has("WaitEstimate", "0-10")


def _go_to_class(has: Has) -> bool:
    return (
        has("Class") and not has("SnowDay") and (not has("Sick") or (not has("Contagious") and has("Able")))
    )


def _every_case(attributes: Mapping[str, Sequence[str]], target: str, rule: Callable[[Has], bool]) -> Rows:
    yield (*attributes, target)
    for values in product(*attributes.values()):
        case = dict(zip(attributes, values, strict=True))
        yield (*values, "Yes" if rule(lambda name, value="Yes", case=case: case[name] == value) else "No")


_INPUTS = dict.fromkeys("AB", YES_NO)
_DAY = dict.fromkeys(("Class", "SnowDay", "Sick", "Contagious", "Able"), YES_NO)
# Each gives its header and then its rows.
TABLES: dict[str, Callable[[], Rows]] = {
    "restaurant": lambda: iter([(*RESTAURANT, "WillWait"), *map(str.split, TWELVE.splitlines())]),
    "restaurant-all": lambda: _every_case(RESTAURANT, "WillWait", _will_wait),
    "and": lambda: _every_case(_INPUTS, "AND", lambda has: has("A") and has("B")),
    "or": lambda: _every_case(_INPUTS, "OR", lambda has: has("A") or has("B")),
    "xor": lambda: _every_case(_INPUTS, "XOR", lambda has: has("A") != has("B")),
    "go-to-class": lambda: _every_case(_DAY, "Go", _go_to_class),
}
