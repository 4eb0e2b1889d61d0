"""The "stamp" of a JSON export: its numbers as they were, and a digest of each name."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.formats.knowledge.limits import MAX_BYTES
from bot.formats.knowledge.stamps.tokens import packed, unpacked
from bot.game.knowledge.cells import Cells, Ints
from bot.game.transfer.cell_lookup import differ, values_at
from bot.game.transfer.snapshot import FileEdits, FileItem, OwnPart, Snapshot, digest
from bot.game.tree.tree import NONE
from bot.refusal import Refusal

Words = NDArray[np.uint32]
_WORD = "<u4"


class _Stamp(NamedTuple):
    """Each part is stored as its length and then its 32-bit words."""

    # Per thing.
    thing_names: Words
    thing_refs: Words
    popularity: Words
    picks: Words
    cell_counts: Words
    # Per question.
    question_names: Words
    question_refs: Words
    # Per cell.
    question: Words
    yes: Words
    no: Words
    # In no order.
    other_names: Words
    removed: Words


def write_stamp(snapshot: Snapshot, own: OwnPart) -> str:
    things, questions, cells = snapshot.things, snapshot.questions, snapshot.cells
    parts: tuple[NDArray[Any] | list[int], ...] = (
        *_identities(things),
        *(each.astype("<f4").view(_WORD) for each in (snapshot.popularity, own.picks)),
        np.bincount(cells.thing, minlength=len(things)),
        *_identities(questions),
        cells.question,
        *(each.astype("<f4").view(_WORD) for each in (cells.yes, cells.no)),
        [digest(name) for item in (*things, *questions) for name in item.other_names],
        [*map(digest, (*snapshot.removed_things, *snapshot.removed_questions))],
    )
    return packed(b"".join(np.array(each, _WORD).tobytes() for part in parts for each in (len(part), part)))


def with_edits(snapshot: Snapshot, own: OwnPart, token: str) -> Snapshot:
    stamp = _read(token)
    things, thing_was, typed = _matched(snapshot.things, stamp.thing_names, stamp.thing_refs)
    questions, question_was, reworded = _matched(
        snapshot.questions, stamp.question_names, stamp.question_refs
    )
    rows = np.repeat(np.arange(len(stamp.cell_counts), dtype=np.int32), stamp.cell_counts)
    exported = Cells(rows, stamp.question.astype(np.int32), stamp.yes.view("<f4"), stamp.no.view("<f4"))
    cells = snapshot.cells
    cells = Cells(thing_was[cells.thing], question_was[cells.question], cells.yes, cells.no)
    # A thing that was typed in has had no picks.
    old_popularity = np.append(stamp.popularity.view("<f4"), np.float32(1))[thing_was]
    old_picks = np.append(stamp.picks.view("<f4"), np.float32(0))[thing_was]
    picks = np.where(own.picks == old_picks, old_picks + (snapshot.popularity - old_popularity), own.picks)
    others, removed = set(stamp.other_names.tolist()), set(stamp.removed.tolist())
    typed |= {
        name for item in (*things, *questions) for name in item.other_names if digest(name) not in others
    }
    removals = (*snapshot.removed_things, *snapshot.removed_questions)
    edits = FileEdits(
        differ(cells, values_at(cells, exported)),
        picks != old_picks,
        frozenset(typed | reworded),
        frozenset(each for each in removals if digest(each) not in removed),
    )
    return replace(snapshot, things=things, questions=questions, own=replace(own, picks=picks), edits=edits)


def _identities(items: Sequence[FileItem]) -> tuple[list[int], list[int]]:
    """A starter item is known by its `starter`, and so needs no ref."""
    return [digest(item.name) for item in items], [0 if item.starter else item.ref_digest for item in items]


def _matched(items: Sequence[FileItem], names: Words, refs: Words) -> tuple[list[FileItem], Ints, set[str]]:
    """The items with their refs, the place that each had or NONE, and the names that are new.

    An item with a new name was renamed if the one that had its place is nowhere else.
    """
    place_of = {name: place for place, name in enumerate(names.tolist())}
    places = [place_of.get(digest(item.name), NONE) for item in items]
    typed = {item.name for item, place in zip(items, places, strict=True) if place == NONE}
    for place in set(range(min(len(names), len(items)))).difference(places):
        if places[place] == NONE and not (refs[place] and items[place].starter):
            places[place] = place
    ref_at = [*refs.tolist(), 0]
    items = [
        replace(item, ref_digest=ref_at[at]) if ref_at[at] else item
        for item, at in zip(items, places, strict=True)
    ]
    return items, np.array(places, np.int32), typed


def _read(token: str) -> _Stamp:
    data = unpacked(token, MAX_BYTES) or b""
    words, parts = np.frombuffer(data, _WORD, len(data) // 4), list[Words]()
    while len(words) and len(parts) < len(_Stamp._fields):
        end = int(words[0]) + 1
        parts.append(words[1:end])
        words = words[end:]
    if len(parts) == len(_Stamp._fields):
        stamp, lengths = _Stamp(*parts), [*map(len, parts)]
        groups = lengths[:5], lengths[5:7], [*lengths[7:10], int(stamp.cell_counts.sum())]
        if all(len(set(group)) == 1 for group in groups):
            return stamp
    raise Refusal(
        'In the JSON, "stamp" has been changed, so the edits to this export cannot be found. '
        "Copy it from the file as it was exported."
    )
