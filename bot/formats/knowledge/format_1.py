"""Exports of format 1. They hold totals, so what their owner taught is found by taking that pack away."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from bot.formats.knowledge.starter.released import read_released
from bot.game.knowledge.cells import Cells, Ints
from bot.game.transfer.answer_merge import NEGLIGIBLE
from bot.game.transfer.cell_lookup import is_in, quarters, reindexed, values_at
from bot.game.transfer.snapshot import FileItem, Item, OwnPart, Snapshot
from bot.game.tree.tree import NONE
from bot.text.keys import question_key, thing_key

# What a starter cell and a correction weighed then.
_STARTER_WEIGHT, _CORRECTION_WEIGHT = 3, 20
# Nothing marked a CSV export. It is known by having that pack's word in most of that pack's columns.
_MOST_COLUMNS, _MOST_CELLS = 0.5, 0.9
_BLANK = 255

_released = cache(read_released)


def from_json(snapshot: Snapshot) -> Snapshot:
    pack = _released()
    things, thing_at, removed_things = _repairs(snapshot.things, snapshot.removed_things, pack.things)
    questions, question_at, removed_questions = _repairs(
        snapshot.questions, snapshot.removed_questions, pack.questions
    )
    total = snapshot.cells
    start = values_at(total, _starter_cells(thing_at, question_at))
    yes, no = total.yes - start.yes, total.no - start.no
    corrected = (np.minimum(yes, no) < -NEGLIGIBLE) | (total.yes + total.no == _CORRECTION_WEIGHT)
    own = Cells(
        total.thing, total.question, np.where(corrected, total.yes, yes), np.where(corrected, total.no, no)
    )
    is_own = own.yes + own.no > NEGLIGIBLE
    given = np.bincount(thing_at + 1, pack.popularity, len(things) + 1)[1:]
    picks = snapshot.popularity - given - [item.starter is None for item in things]
    return replace(
        snapshot,
        things=things,
        questions=questions,
        removed_things=removed_things,
        removed_questions=removed_questions,
        own=OwnPart(
            own[is_own], corrected[is_own], np.where(picks > NEGLIGIBLE, picks, 0).astype(np.float32)
        ),
        with_starter=True,
    )


def from_table(snapshot: Snapshot) -> Snapshot:
    """Any other table is returned as it is."""
    pack, cells = _released(), snapshot.cells
    if len(snapshot.questions) <= _MOST_COLUMNS * len(pack.questions):
        return snapshot
    thing_at = _by_name(snapshot.things, pack.things, thing_key)
    question_at = _by_name(snapshot.questions, pack.questions, question_key)
    if np.mean(question_at != NONE) <= _MOST_COLUMNS:
        return snapshot
    start = _starter_cells(thing_at, question_at)
    if np.sum(
        is_in(start, cells) & (quarters(start) == quarters(values_at(start, cells)))
    ) <= _MOST_CELLS * len(start):
        return snapshot
    words = np.full((len(snapshot.things), len(snapshot.questions)), _BLANK, np.uint8)
    words[cells.thing, cells.question] = quarters(cells)
    thing_at, question_at = (
        _with_renamed(thing_at, words, pack.quarters, question_at),
        _with_renamed(question_at, words.T, pack.quarters.T, thing_at),
    )
    start = _starter_cells(thing_at, question_at)
    in_pack = is_in(cells, start)
    is_own = ~in_pack | (quarters(cells) != quarters(values_at(cells, start)))
    return replace(
        snapshot,
        things=_tagged(snapshot.things, pack.things, thing_at),
        questions=_tagged(snapshot.questions, pack.questions, question_at),
        own=OwnPart(cells[is_own], in_pack[is_own], np.zeros(len(snapshot.things), np.float32)),
        with_starter=True,
    )


def _repairs(
    items: Sequence[FileItem], removed: Sequence[str], pack: Sequence[Item]
) -> tuple[list[FileItem], Ints, list[str]]:
    """The items with what was made of them, the place of each of the pack's among them, and the removed.

    One that was merged was listed as removed, and its names went to the one that stayed.
    """
    index_of = {item.starter: index for index, item in enumerate(pack)}
    places = np.full(len(pack), NONE, np.int32)
    gone = {
        name: index_of[starter]
        for starter in removed
        if starter in index_of
        for name in pack[index_of[starter]].names
    }
    repaired = []
    for place, item in enumerate(items):
        own = [index_of[item.starter]] if item.starter in index_of else []
        merged = [*dict.fromkeys(gone[name] for name in item.other_names if name in gone)]
        places[[*own, *merged]] = place
        given = tuple(name for index in (*own, *merged) for name in pack[index].names)
        starters = tuple(pack[index].starter or "" for index in merged)
        is_plain = not merged and (given == item.names or not own)
        repaired.append(item if is_plain else replace(item, starter_names=given, merged=starters))
    return (
        repaired,
        places,
        [each for each in removed if each not in index_of or places[index_of[each]] == NONE],
    )


def _by_name(items: Sequence[FileItem], pack: Sequence[Item], key: Callable[[str], str]) -> Ints:
    """The place of each of the pack's items among the table's, or NONE."""
    place_of = {key(item.name): place for place, item in enumerate(items)}
    return np.array([place_of.get(key(item.name), NONE) for item in pack], np.int32)


def _with_renamed(places: Ints, table: NDArray[np.uint8], pack: NDArray[np.uint8], columns: Ints) -> Ints:
    """A row with a new name, and the answers of one of the pack's that is missing, is that one renamed."""
    places, table, pack = places.copy(), table[:, columns[columns != NONE]], pack[:, columns != NONE]
    for row in np.setdiff1d(np.flatnonzero((table != _BLANK).mean(axis=1) > _MOST_CELLS), places):
        if len(missing := np.flatnonzero(places == NONE)):
            # Most answers are no, so those are left out of the comparison.
            telling = (pack[missing] > 0) | (table[row] > 0)
            same = np.sum(telling & (pack[missing] == table[row]), axis=1) / np.maximum(
                telling.sum(axis=1), 1
            )
            if same.max() > _MOST_CELLS:
                places[missing[same.argmax()]] = row
    return places


def _tagged(items: Sequence[FileItem], pack: Sequence[Item], places: Ints) -> list[FileItem]:
    tagged = [*items]
    for given, place in zip(pack, places.tolist(), strict=True):
        if place != NONE:
            names = () if items[place].name == given.name else (given.name,)
            tagged[place] = replace(items[place], starter=given.starter, starter_names=names)
    return tagged


def _starter_cells(things: Ints, questions: Ints) -> Cells:
    rows = np.flatnonzero(things != NONE).astype(np.int32)
    yes = _released().quarters[rows].ravel() * np.float32(_STARTER_WEIGHT / 4)
    asked = np.tile(np.arange(len(questions), dtype=np.int32), len(rows))
    return reindexed(
        Cells(np.repeat(rows, len(questions)), asked, yes, _STARTER_WEIGHT - yes), things, questions
    )
