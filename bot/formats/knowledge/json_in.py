"""Reads a JSON export, trusting nothing in it. Each refusal names the place, as in things[3].yes[0]."""

import json
import re
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NoReturn, cast

import numpy as np
from numpy.typing import NDArray

from bot.formats.files.decode import quoted
from bot.formats.knowledge.json_out import FORMAT
from bot.formats.knowledge.limits import MAX_ANSWERS, MAX_QUESTIONS, MAX_THINGS, check_counts
from bot.formats.knowledge.typed_names import QUESTION, THING, Kind, some
from bot.game.knowledge.cells import Cells, Floats
from bot.game.transfer.snapshot import Item, Snapshot
from bot.game.tree.tree import NONE, QuestionTree
from bot.refusal import Refusal
from bot.text.clean import plain
from bot.text.validate import MAX_QUESTION

# More than any server gathers, and small enough that sums stay finite.
MAX_WEIGHT = 1e9
# Twice what an export at the limits holds. Parsing a file of nothing but [] would take gigabytes.
MAX_CONTAINERS = 16 * MAX_THINGS + 4 * MAX_QUESTIONS
ANSWER_KEYS = ("questions", "yes", "no")
NOT_AN_EXPORT = 'This JSON is not a Breadbox export: it should be an object with "format": 1.'
# All that is left where a file was cut: nothing, or a part of one value.
UNFINISHED = re.compile(r'("([^"\\\n]|\\.){0,999}\\?|[\w.+\\-]*)\s*')

Object = dict[str, Any]


def read_json(top: Any) -> tuple[Snapshot, list[str]]:
    """Takes apart what parse_json returned."""
    if not isinstance(top, dict) or "format" not in top:
        raise Refusal(NOT_AN_EXPORT)
    version = top.pop("format")
    if type(version) is int and version > FORMAT:
        raise Refusal(
            f"This export has format {version!s:.12}, from a newer Breadbox. This one reads format {FORMAT}: "
            "upgrade it to import the file."
        )
    if type(version) not in (int, float) or version != FORMAT:
        _wrong("format", f"the number {FORMAT}", version)

    questions, things = _objects(top, "questions"), _objects(top, "things")
    nodes = None if top.get("tree") is None else _objects(top, "tree")
    top.pop("tree", None)
    check_counts(len(things), len(questions))
    snapshot = Snapshot(
        [_item(thing, f"things[{at}]", "name", THING) for at, thing in enumerate(things)],
        [_item(question, f"questions[{at}]", "text", QUESTION) for at, question in enumerate(questions)],
        _sorted(_cells(things, len(questions))),
        _popularity(things),
        None if nodes is None else _tree(nodes, len(things), len(questions)),
        _tags(top, "removed_things"),
        _tags(top, "removed_questions"),
    )
    # Whatever was understood has been taken out.
    unknown = sorted({key for entry in (top, *things, *questions, *(nodes or ())) for key in entry})
    notes = [f"Left out keys that mean nothing here: {some([quoted(key) for key in unknown])}."]
    return snapshot, notes if unknown else []


def parse_json(text: str) -> Any:
    if (
        text.count("[") + text.count("{") > MAX_CONTAINERS
        or text.count(",") > 3 * MAX_ANSWERS + MAX_CONTAINERS
    ):
        raise Refusal(f"This JSON holds more than an export of {MAX_THINGS:,} things can.")
    try:
        return json.loads(text, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        if error.pos > 0 and error.msg != "Extra data" and UNFINISHED.fullmatch(text, error.pos):
            last = text.rstrip().count("\n") + 1
            raise Refusal(f"The JSON stops unfinished at line {last}: the file is cut off.") from None
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise Refusal(
            f"Line {error.lineno}, column {error.colno}: this is not valid JSON. {cause}."
        ) from None
    except RecursionError:
        raise Refusal(f"{NOT_AN_EXPORT} This one is nested too deeply.") from None
    except ValueError:
        raise Refusal("The JSON holds a number with thousands of digits.") from None


def _object(pairs: list[tuple[str, Any]]) -> Object:
    entry = dict(pairs)
    if len(entry) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        name = entry.get("name", entry.get("text"))
        where = f"The entry for {quoted(name)}" if isinstance(name, str) else "An object in the JSON"
        raise Refusal(f"{where} has the key {quoted(key)} twice.")
    # Packing answers as they are parsed takes a quarter of the memory of lists of numbers.
    for key in ANSWER_KEYS if "popularity" in entry else ():
        if type(numbers := entry.get(key)) is list and set(map(type, numbers)) <= {int, float}:
            with suppress(OverflowError):
                entry[key] = array("d", numbers)
    return entry


def _wrong(place: str, expected: str, value: Any) -> NoReturn:
    if isinstance(value, str):
        found = f"the text {quoted(value)}"
    elif isinstance(value, list | array | dict):
        found = "an object" if isinstance(value, dict) else "a list"
    else:
        found = json.dumps(value).removesuffix(".0")[:24]
    raise Refusal(f"In the JSON, {place} should be {expected}, but is {found}.")


def _take(entry: Object, place: str, key: str) -> Any:
    if key not in entry:
        raise Refusal(f'In the JSON, {place} has no "{key}".')
    return entry.pop(key)


def _entries(value: Any, place: str) -> Iterator[tuple[str, Any]]:
    if not isinstance(value, list):
        _wrong(place, "a list", value)
    return ((f"{place}[{at}]", entry) for at, entry in enumerate(value))


def _objects(top: Object, key: str) -> list[Object]:
    entries = _entries(_take(top, "the top level", key), key)
    return [
        entry if isinstance(entry, dict) else _wrong(place, "an object", entry) for place, entry in entries
    ]


def _name(value: Any, place: str, kind: Kind) -> str:
    if not isinstance(value, str):
        _wrong(place, "text", value)
    try:
        kind.check(name := plain(value))
    except Refusal as fault:
        raise Refusal(f"In the JSON, at {place}, {fault}.") from None
    return name


def _tag(value: Any, place: str) -> str:
    if not isinstance(value, str) or not 0 < len(tag := plain(value)) <= MAX_QUESTION:
        _wrong(place, "a name or a tag from the starter pack", value)
    return tag


def _tags(top: Object, key: str) -> tuple[str, ...]:
    return tuple(_tag(value, place) for place, value in _entries(top.pop(key, []), key))


def _item(entry: Object, place: str, key: str, kind: Kind) -> Item:
    others = _entries(entry.pop("other_names", []), f"{place}.other_names")
    starter = entry.pop("starter", None)
    return Item(
        _name(_take(entry, place, key), f"{place}.{key}", kind),
        tuple(_name(other, where, kind) for where, other in others),
        None if starter is None else _tag(starter, f"{place}.starter"),
    )


def _popularity(things: list[Object]) -> Floats:
    values = [_take(thing, f"things[{at}]", "popularity") for at, thing in enumerate(things)]
    for at, value in enumerate(values):
        if type(value) not in (int, float) or not 0 < value <= MAX_WEIGHT or not np.float32(value):
            _wrong(f"things[{at}].popularity", f"a number above 0 and at most {MAX_WEIGHT:,.0f}", value)
    return np.array(values, np.float32)


def _numbers(thing: Object, place: str, key: str) -> Sequence[float]:
    numbers = _take(thing, place, key)
    if not isinstance(numbers, array):
        for where, value in _entries(numbers, f"{place}.{key}"):
            if type(value) not in (int, float) or abs(value) > MAX_WEIGHT:
                _wrong(where, f"a number from 0 to {MAX_WEIGHT:,.0f}", value)
    return cast(Sequence[float], numbers)


def _cells(things: list[Object], questions: int) -> Cells:
    columns = {key: array("d") for key in ANSWER_KEYS}
    starts = [0]
    for at, entry in enumerate(things):
        for key, column in columns.items():
            column.extend(_numbers(entry, f"things[{at}]", key))
        if len({len(column) for column in columns.values()}) > 1:
            raise Refusal(f'In the JSON, "questions", "yes" and "no" of things[{at}] differ in length.')
        starts.append(len(columns["yes"]))
    check_counts(answers=starts[-1])
    thing = np.repeat(np.arange(len(things), dtype=np.int32), np.diff(starts))
    question, yes, no = (np.asarray(column) for column in columns.values())

    def require(right: NDArray[np.bool_], key: str, expected: str) -> None:
        if not right.all():
            at = int(right.argmin())
            _wrong(f"things[{thing[at]}].{key}[{at - starts[thing[at]]}]", expected, columns[key][at])

    is_index = (question >= 0) & (question < questions) & (question == np.floor(question))
    require(is_index, "questions", _index_in("questions", questions))
    for key, weights in (("yes", yes), ("no", no)):
        require((weights >= 0) & (weights <= MAX_WEIGHT), key, f"a number from 0 to {MAX_WEIGHT:,.0f}")
    return Cells(thing, question.astype(np.int32), yes.astype(np.float32), no.astype(np.float32))


def _sorted(cells: Cells) -> Cells:
    """In order, and without answers of no weight."""
    order = np.argsort(cells.keys, kind="stable")
    cells = cells[order[(cells.yes + cells.no > 0)[order]]]
    for at in np.flatnonzero(np.diff(cells.keys) == 0)[:1]:
        raise Refusal(f"In the JSON, things[{cells.thing[at]}].questions lists {cells.question[at]} twice.")
    return cells


def _index_in(key: str, count: int) -> str:
    return f'a place in "{key}" ({f"0 to {count - 1}" if count else "which is empty"})'


def _index(value: Any, place: str, key: str, count: int) -> int:
    if type(value) not in (int, float) or not 0 <= value < count or value % 1:
        _wrong(place, _index_in(key, count), value)
    return int(value)


def _tree(nodes: list[Object], things: int, questions: int) -> QuestionTree:
    if not nodes:
        raise Refusal('In the JSON, "tree" has no root. For no tree, write null.')
    question, yes, no = ([NONE] * len(nodes) for _ in range(3))
    leaf, reached = [NONE] * things, {0}
    for at, node in enumerate(nodes):
        place = f"tree[{at}]"
        if ("things" in node) == ("question" in node):
            raise Refusal(f'In the JSON, {place} should have either "question" or "things".')
        if "things" in node:
            for where, value in _entries(node.pop("things"), f"{place}.things"):
                thing = _index(value, where, "things", things)
                if leaf[thing] != NONE:
                    raise Refusal(f"In the JSON, things[{thing}] is at both tree[{leaf[thing]}] and {place}.")
                leaf[thing] = at
            continue
        question[at] = _index(node.pop("question"), f"{place}.question", "questions", questions)
        for key, children in (("yes", yes), ("no", no)):
            child = children[at] = _index(_take(node, place, key), f"{place}.{key}", "tree", len(nodes))
            if child in reached:
                raise Refusal(
                    f"In the JSON, {place}.{key} leads to tree[{child}], which is reached another way too. "
                    "A tree has no cycles and no shared branches."
                )
            reached.add(child)
    tree = QuestionTree(*(np.array(column, np.int32) for column in (question, yes, no, leaf)))
    if cut_off := set(range(len(nodes))).difference(node for node, _, _ in tree.preorder()):
        raise Refusal(f"In the JSON, no path from the root leads to tree[{min(cut_off)}].")
    if NONE in leaf:
        raise Refusal(f"In the JSON, things[{leaf.index(NONE)}] is at no leaf of the tree.")
    return tree
