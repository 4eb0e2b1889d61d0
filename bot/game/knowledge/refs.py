"""Refs: the texts by which the log names things and questions.

A ref is fixed when its item is first added, and so outlasts renaming, undoing and edits to the starter pack.
The pack's refs and taught refs can never be equal, whatever the pack gains later. No name holds a tab.

| Ref | Is |
|---|---|
| "\\ta dog", "\\tfly" | The pack's thing of that name, or its question with that tag |
| "a jaguar\\t1" | The first item that was taught under that name |
| "a dog" | From format 1: the pack's if the pack of that release had it, and otherwise a taught one |
"""

_TAB = "\t"


def starter_ref(name: str) -> str:
    return _TAB + name


def taught_ref(name: str, number: int) -> str:
    return f"{name}{_TAB}{number}"


def starter_name(ref: str, released: frozenset[str]) -> str | None:
    """The name or tag in the pack that the ref stands for. `released` are those of format 1's pack."""
    return ref[1:] if ref.startswith(_TAB) else ref if ref in released else None
