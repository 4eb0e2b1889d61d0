"""Writes the whole of a snapshot as JSON, with one question, thing or node a line."""

import json
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from bot.formats.knowledge.limits import MAX_BYTES, check_size
from bot.formats.knowledge.stamps.json_stamp import write_stamp
from bot.formats.knowledge.tree_diagram import things_by_leaf
from bot.game.knowledge.cells import Cells, Floats, Ints
from bot.game.transfer.snapshot import FileItem, OwnPart, Snapshot
from bot.game.tree.tree import NONE, QuestionTree

FORMAT = 2

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def write_json(snapshot: Snapshot) -> bytes:
    own = snapshot.own or OwnPart(
        snapshot.cells, np.zeros(len(snapshot.cells), bool), snapshot.popularity - 1
    )
    parts = {
        "format": b"%d" % FORMAT,
        "moment": _encode(snapshot.moment).encode(),
        "with_starter": _encode(snapshot.with_starter).encode(),
        "questions": _list(f"{{{_item('text', question)}}}" for question in snapshot.questions),
        "things": _list(_things(snapshot, own)),
        "tree": b"null" if snapshot.tree is None else _list(_nodes(snapshot.tree)),
        "removed_things": _list(map(_encode, snapshot.removed_things)),
        "removed_questions": _list(map(_encode, snapshot.removed_questions)),
        "stamp": _encode(write_stamp(snapshot, own)).encode(),
    }
    data = b"{\n%b\n}\n" % b",\n".join(b'"%b": %b' % (key.encode(), part) for key, part in parts.items())
    check_size(len(data), MAX_BYTES, "An export")
    return data


def _list(entries: Iterable[str]) -> bytes:
    lines = b",\n".join(f" {entry}".encode() for entry in entries)
    return b"[\n%b\n]" % lines if lines else b"[]"


def _item(key: str, item: FileItem) -> str:
    optional = {
        "other_names": item.other_names,
        "starter": item.starter,
        "starter_names": item.starter_names,
        "merged": item.merged,
        "scope": [*map(dict, item.scope)],
        "reported": item.reported,
    }
    return _encode({key: item.name} | {name: value for name, value in optional.items() if value})[1:-1]


def _things(snapshot: Snapshot, own: OwnPart) -> Iterator[str]:
    count = len(snapshot.things)
    by_thing = zip(
        snapshot.things,
        _numerals(snapshot.popularity),
        _numerals(np.maximum(own.picks, 0)),
        _answers(snapshot.cells, count),
        _answers(own.cells, count),
        _rows(own.cells.thing[own.corrected], own.cells.question[own.corrected], count),
        strict=True,
    )
    for thing, popularity, picks, answers, own_answers, corrected in by_thing:
        parts = [_item("name", thing), f'"popularity":{popularity}']
        parts += [f'"picks":{picks}'] * (picks != "0")
        parts.append(answers)
        parts += [f'"own":{{{own_answers}}}'] * (own_answers != answers)
        parts += [f'"corrected":[{corrected}]'] * bool(corrected)
        yield f"{{{','.join(parts)}}}"


def _answers(cells: Cells, things: int) -> Iterator[str]:
    columns = (_rows(cells.thing, column, things) for column in (cells.question, cells.yes, cells.no))
    for questions, yes, no in zip(*columns, strict=True):
        yield f'"questions":[{questions}],"yes":[{yes}],"no":[{no}]'


def _rows(thing: Ints, numbers: Ints | Floats, things: int) -> Iterator[str]:
    """For each thing, its numbers with commas between."""
    numerals = _numerals(numbers)
    for start, end in pairwise(np.searchsorted(thing, np.arange(things + 1)).tolist()):
        yield ",".join(numerals[start:end])


def _numerals(numbers: Ints | Floats) -> list[str]:
    """The fewest digits that read back the same. Few values are distinct, so each is worded once."""
    distinct = np.unique(numbers)
    texts = np.array([str(number).removesuffix(".0") for number in distinct], object)
    numerals: list[str] = texts[np.searchsorted(distinct, numbers)].tolist()
    return numerals


def _nodes(tree: QuestionTree) -> Iterator[str]:
    at_leaf = things_by_leaf(tree)
    nodes = zip(tree.question.tolist(), tree.yes.tolist(), tree.no.tolist(), strict=True)
    for node, (question, yes, no) in enumerate(nodes):
        if question == NONE:
            yield f'{{"things":[{",".join(map(str, at_leaf[node]))}]}}'
        else:
            yield f'{{"question":{question},"yes":{yes},"no":{no}}}'
