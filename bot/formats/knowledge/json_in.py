"""Reads a JSON export of format 1 or 2, trusting nothing in it."""

from array import array
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from bot.formats.files.decode import quoted
from bot.formats.knowledge import format_1
from bot.formats.knowledge.json_out import FORMAT
from bot.formats.knowledge.json_values import (
    ANSWER_KEYS,
    NOT_AN_EXPORT,
    Object,
    entries_of,
    index_at,
    objects_at,
    place_in,
    take,
    wrong,
)
from bot.formats.knowledge.limits import check_counts
from bot.formats.knowledge.stamps.json_stamp import with_edits
from bot.formats.knowledge.typed_names import QUESTION, THING, Kind, some
from bot.game.knowledge.cells import Cells, Floats, cell_keys
from bot.game.transfer.cell_lookup import joined
from bot.game.transfer.snapshot import FileItem, OwnPart, Snapshot, TaggedClause
from bot.game.tree.tree import NONE, QuestionTree
from bot.refusal import Refusal
from bot.text.clean import plain
from bot.text.validate import MAX_QUESTION

# More than any server gathers, and small enough that sums stay finite.
MAX_WEIGHT = 1e9

T = TypeVar("T")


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
    if type(version) not in (int, float) or version not in (1, FORMAT):
        wrong("format", f"the number 1 or {FORMAT}", version)

    questions, things = objects_at(top, "questions"), objects_at(top, "things")
    nodes = None if top.get("tree") is None else objects_at(top, "tree")
    top.pop("tree", None)
    check_counts(len(things), len(questions))
    snapshot = Snapshot(
        [_item(thing, f"things[{at}]", "name", THING) for at, thing in enumerate(things)],
        [_item(question, f"questions[{at}]", "text", QUESTION) for at, question in enumerate(questions)],
        _cells(things, len(questions)),
        _popularity(things),
        None if nodes is None else _tree(nodes, len(things), len(questions)),
        _tags(top, "removed_things"),
        _tags(top, "removed_questions"),
    )
    snapshot = format_1.from_json(snapshot) if version == 1 else _with_own_part(snapshot, top, things)
    # Whatever was understood has been taken out.
    unknown = sorted({key for entry in (top, *things, *questions, *(nodes or ())) for key in entry})
    notes = [f"Left out keys that mean nothing here: {some([quoted(key) for key in unknown])}."]
    return snapshot, notes if unknown else []


def _name(value: Any, place: str, kind: Kind) -> str:
    if not isinstance(value, str):
        wrong(place, "text", value)
    try:
        kind.check(name := plain(value))
    except Refusal as fault:
        raise Refusal(f"In the JSON, at {place}, {fault}.") from None
    return name


def _tag(value: Any, place: str) -> str:
    if not isinstance(value, str) or not 0 < len(tag := plain(value)) <= MAX_QUESTION:
        wrong(place, "a name or a tag from the starter pack", value)
    return tag


def _tags(entry: Object, key: str, within: str = "") -> tuple[str, ...]:
    if key not in entry:
        return ()
    return tuple(_tag(value, place) for place, value in entries_of(entry.pop(key), within + key))


def _clause(value: Any, place: str) -> TaggedClause:
    if not isinstance(value, dict) or not all(type(answer) is bool for answer in value.values()):
        wrong(place, "an object that gives true or false for tags", value)
    return tuple((_tag(tag, place), answer) for tag, answer in value.items())


def _optional(entry: Object, key: str, default: T, expected: str, within: str = "") -> T:
    value = entry.pop(key, default)
    return value if isinstance(value, type(default)) else wrong(within + key, expected, value)


def _with_own_part(snapshot: Snapshot, top: Object, things: list[Object]) -> Snapshot:
    has_own = np.array(["own" in thing for thing in things], bool)
    apart = [thing.pop("own", {key: [] for key in ANSWER_KEYS}) for thing in things]
    for at, entry in enumerate(apart):
        if not isinstance(entry, dict):
            wrong(f"things[{at}].own", "an object", entry)
    questions = len(snapshot.questions)
    cells = _sorted(joined(snapshot.cells[~has_own[snapshot.cells.thing]], _cells(apart, questions, ".own")))
    corrected = [
        cell_keys(at, index_at(value, place, "questions", questions))
        for at, thing in enumerate(things)
        for place, value in entries_of(thing.pop("corrected", []), f"things[{at}].corrected")
    ]
    own = OwnPart(cells, np.isin(cells.keys, corrected), _picks(snapshot, things))
    snapshot = replace(
        snapshot,
        own=own,
        with_starter=_optional(top, "with_starter", False, "true or false"),
        moment=_optional(top, "moment", "", "text"),
    )
    if stamp := _optional(top, "stamp", "", "text"):
        return with_edits(snapshot, own, stamp)
    # Without its stamp the file may have been edited anywhere, so it is no longer of that moment.
    return replace(snapshot, moment="")


def _picks(snapshot: Snapshot, things: list[Object]) -> Floats:
    """A taught thing starts with a popularity of 1."""
    picks = np.maximum(snapshot.popularity - 1, 0)
    for at, (item, thing) in enumerate(zip(snapshot.things, things, strict=True)):
        value = thing.pop("picks", 0 if item.starter or item.merged else float(picks[at]))
        if type(value) not in (int, float) or not 0 <= value <= MAX_WEIGHT:
            wrong(f"things[{at}].picks", f"a number from 0 to {MAX_WEIGHT:,.0f}", value)
        picks[at] = value
    return picks


def _item(entry: Object, place: str, key: str, kind: Kind) -> FileItem:
    others = entries_of(entry.pop("other_names", []), f"{place}.other_names")
    starter = entry.pop("starter", None)
    clauses = entries_of(entry.pop("scope", []), f"{place}.scope")
    return FileItem(
        _name(take(entry, place, key), f"{place}.{key}", kind),
        tuple(_name(other, where, kind) for where, other in others),
        None if starter is None else _tag(starter, f"{place}.starter"),
        starter_names=_tags(entry, "starter_names", f"{place}."),
        merged=_tags(entry, "merged", f"{place}."),
        scope=tuple(_clause(clause, where) for where, clause in clauses),
        reported=_optional(entry, "reported", False, "true or false", f"{place}."),
    )


def _popularity(things: list[Object]) -> Floats:
    values = [take(thing, f"things[{at}]", "popularity") for at, thing in enumerate(things)]
    for at, value in enumerate(values):
        if type(value) not in (int, float) or not 0 < value <= MAX_WEIGHT or not np.float32(value):
            wrong(f"things[{at}].popularity", f"a number above 0 and at most {MAX_WEIGHT:,.0f}", value)
    return np.array(values, np.float32)


def _numbers(thing: Object, place: str, key: str) -> Sequence[float]:
    numbers = take(thing, place, key)
    if not isinstance(numbers, array):
        for where, value in entries_of(numbers, f"{place}.{key}"):
            if type(value) not in (int, float) or abs(value) > MAX_WEIGHT:
                wrong(where, f"a number from 0 to {MAX_WEIGHT:,.0f}", value)
    return cast(Sequence[float], numbers)


def _cells(things: list[Object], questions: int, within: str = "") -> Cells:
    columns = {key: array("d") for key in ANSWER_KEYS}
    starts = [0]
    for at, entry in enumerate(things):
        for key, column in columns.items():
            column.extend(_numbers(entry, f"things[{at}]{within}", key))
        if len({len(column) for column in columns.values()}) > 1:
            raise Refusal(
                f'In the JSON, "questions", "yes" and "no" of things[{at}]{within} differ in length.'
            )
        starts.append(len(columns["yes"]))
    check_counts(answers=starts[-1])
    thing = np.repeat(np.arange(len(things), dtype=np.int32), np.diff(starts))
    question, yes, no = (np.asarray(column) for column in columns.values())

    def require(right: NDArray[np.bool_], key: str, expected: str) -> None:
        if not right.all():
            at = int(right.argmin())
            wrong(f"things[{thing[at]}]{within}.{key}[{at - starts[thing[at]]}]", expected, columns[key][at])

    is_index = (question >= 0) & (question < questions) & (question == np.floor(question))
    require(is_index, "questions", place_in("questions", questions))
    for key, weights in (("yes", yes), ("no", no)):
        require((weights >= 0) & (weights <= MAX_WEIGHT), key, f"a number from 0 to {MAX_WEIGHT:,.0f}")
    return _sorted(Cells(thing, question.astype(np.int32), yes.astype(np.float32), no.astype(np.float32)))


def _sorted(cells: Cells) -> Cells:
    """In order, and without answers of no weight."""
    order = np.argsort(cells.keys, kind="stable")
    cells = cells[order[(cells.yes + cells.no > 0)[order]]]
    for at in np.flatnonzero(np.diff(cells.keys) == 0)[:1]:
        raise Refusal(f"In the JSON, things[{cells.thing[at]}].questions lists {cells.question[at]} twice.")
    return cells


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
            for where, value in entries_of(node.pop("things"), f"{place}.things"):
                thing = index_at(value, where, "things", things)
                if leaf[thing] != NONE:
                    raise Refusal(f"In the JSON, things[{thing}] is at both tree[{leaf[thing]}] and {place}.")
                leaf[thing] = at
            continue
        question[at] = index_at(node.pop("question"), f"{place}.question", "questions", questions)
        for key, children in (("yes", yes), ("no", no)):
            child = children[at] = index_at(take(node, place, key), f"{place}.{key}", "tree", len(nodes))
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
