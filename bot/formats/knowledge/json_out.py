"""Writes the whole of a snapshot as JSON, with one question, thing or node a line."""

import json
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from bot.formats.knowledge.limits import MAX_BYTES, check_size
from bot.formats.knowledge.tree_diagram import things_by_leaf
from bot.game.knowledge.cells import Floats, Ints
from bot.game.transfer.snapshot import Item, Snapshot
from bot.game.tree.tree import NONE, QuestionTree

FORMAT = 1

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def write_json(snapshot: Snapshot) -> bytes:
    parts = {
        "format": b"%d" % FORMAT,
        "questions": _list(f"{{{_item('text', question)}}}" for question in snapshot.questions),
        "things": _list(_things(snapshot)),
        "tree": b"null" if snapshot.tree is None else _list(_nodes(snapshot.tree)),
        "removed_things": _list(map(_encode, snapshot.removed_things)),
        "removed_questions": _list(map(_encode, snapshot.removed_questions)),
    }
    data = b"{\n%b\n}\n" % b",\n".join(b'"%b": %b' % (key.encode(), part) for key, part in parts.items())
    check_size(len(data), MAX_BYTES, "An export")
    return data


def _list(entries: Iterable[str]) -> bytes:
    lines = b",\n".join(f" {entry}".encode() for entry in entries)
    return b"[\n%b\n]" % lines if lines else b"[]"


def _item(key: str, item: Item) -> str:
    text = f'"{key}":{_encode(item.name)}'
    if item.other_names:
        text += f',"other_names":{_encode(item.other_names)}'
    if item.starter is not None:
        text += f',"starter":{_encode(item.starter)}'
    return text


def _things(snapshot: Snapshot) -> Iterator[str]:
    cells = snapshot.cells[snapshot.cells.yes + snapshot.cells.no > 0]
    questions, yes, no = _numerals(cells.question), _numerals(cells.yes), _numerals(cells.no)
    bounds = pairwise(np.searchsorted(cells.thing, np.arange(len(snapshot.things) + 1)).tolist())
    for thing, picked, (start, end) in zip(
        snapshot.things, _numerals(snapshot.popularity), bounds, strict=True
    ):
        yield (
            f'{{{_item("name", thing)},"popularity":{picked},"questions":[{",".join(questions[start:end])}],'
            f'"yes":[{",".join(yes[start:end])}],"no":[{",".join(no[start:end])}]}}'
        )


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
