"""Writes the whole of a bundle as JSON, with one question, thing or node a line."""

import json
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from bot.formats.limits import MAX_BYTES, check_size
from bot.formats.walk import things_by_leaf
from bot.game.bundle import Bundle, Item
from bot.game.cells import Floats, Ints
from bot.game.tree import NONE, Tree

FORMAT = 1

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def write_json(bundle: Bundle) -> bytes:
    parts = {
        "format": b"%d" % FORMAT,
        "questions": _list(f"{{{_item('text', question)}}}" for question in bundle.questions),
        "things": _list(_things(bundle)),
        "tree": b"null" if bundle.tree is None else _list(_nodes(bundle.tree)),
        "removed_things": _list(map(_encode, bundle.removed_things)),
        "removed_questions": _list(map(_encode, bundle.removed_questions)),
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


def _things(bundle: Bundle) -> Iterator[str]:
    cells = bundle.cells[bundle.cells.yes + bundle.cells.no > 0]
    questions, yes, no = _numerals(cells.question), _numerals(cells.yes), _numerals(cells.no)
    bounds = pairwise(np.searchsorted(cells.thing, np.arange(len(bundle.things) + 1)).tolist())
    for thing, picked, (start, end) in zip(bundle.things, _numerals(bundle.popularity), bounds, strict=True):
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


def _nodes(tree: Tree) -> Iterator[str]:
    at_leaf = things_by_leaf(tree)
    nodes = zip(tree.question.tolist(), tree.yes.tolist(), tree.no.tolist(), strict=True)
    for node, (question, yes, no) in enumerate(nodes):
        if question == NONE:
            yield f'{{"things":[{",".join(map(str, at_leaf[node]))}]}}'
        else:
            yield f'{{"question":{question},"yes":{yes},"no":{no}}}'
