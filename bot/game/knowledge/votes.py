"""From who said what to how much yes and no."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from bot.arrays import spans
from bot.game.guessing import tuning
from bot.game.guessing.matrix import Indices
from bot.game.knowledge.catalogue import Catalogue
from bot.game.knowledge.cells import Cells, Floats, Ints, cell_keys
from bot.game.knowledge.changes import PICKED, VOTE, Change
from bot.game.tree.tree import NONE

# Voters who are not players.
_UNCAPPED, _CORRECTOR = 0, -1
_CAST = np.dtype([*VOTE.descr, ("voter", "<i4")])
_DORMANT = -2

# Votes by index in the catalogues, each with its voter, oldest first within a thing.
Votes = NDArray[np.void]
# A change, and the player who made it.
Authored = tuple[int | None, Change]


def cast(log: Sequence[Authored], things: Catalogue, questions: Catalogue) -> Votes:
    sizes = [len(change.votes) for _, change in log]
    said = np.concatenate([np.empty(0, VOTE), *(change.votes for _, change in log)], dtype=VOTE)
    votes = np.empty(len(said), _CAST)
    votes["yes"], votes["no"] = said["yes"], said["no"]
    voters = [(_CORRECTOR, player if player and change.capped else _UNCAPPED) for player, change in log]
    runs = [(change.corrections, len(change.votes) - change.corrections) for _, change in log]
    votes["voter"] = np.repeat(np.array(voters, np.int32).ravel(), np.array(runs, np.intp).ravel())
    votes["thing"] = _indices(things, [change.things for _, change in log], sizes, said["thing"])
    asked = _indices(questions, [change.questions for _, change in log], sizes, said["question"])
    votes["question"] = np.where(said["question"] == PICKED, PICKED, asked)
    del said, asked
    kept = np.flatnonzero((votes["thing"] != _DORMANT) & (votes["question"] != _DORMANT))
    return votes.take(kept[np.argsort(votes["thing"][kept], kind="stable")])


def tally(votes: Votes, start: Cells) -> Cells:
    """The cells that these votes make of the starter pack's."""
    answers = votes[votes["question"] != PICKED]
    weight = _capped(answers, tuning.CELL_CAP)
    thing, question, yes, no, voter = (
        np.concatenate(parts)
        for parts in (
            (start.thing, answers["thing"]),
            (start.question, answers["question"]),
            (start.yes, answers["yes"] * weight),
            (start.no, answers["no"] * weight),
            (np.full(len(start), _UNCAPPED, np.int32), answers["voter"]),
        )
    )
    if len(corrections := np.flatnonzero(voter == _CORRECTOR)):
        _, cell = np.unique(cell_keys(thing, question), return_inverse=True)
        corrected_at = np.zeros(len(cell), np.intp)
        np.maximum.at(corrected_at, cell[corrections], corrections)
        stands = np.arange(len(cell)) >= corrected_at[cell]
        thing, question, yes, no = thing[stands], question[stands], yes[stands], no[stands]
    return Cells.summed(thing, question, yes, no)


def picks(votes: Votes, things: int) -> Floats:
    picked = votes[votes["question"] == PICKED]
    return np.bincount(picked["thing"], picked["yes"] * _capped(picked, tuning.PICK_CAP), things).astype(
        np.float32
    )


def rows_of(starts: NDArray[np.intp], things: Indices) -> Indices:
    """The indices of these things' rows in an array that is sorted by thing, given where each row starts."""
    return spans(starts[things], starts[things + 1] - starts[things])[1]


def _indices(catalogue: Catalogue, refs: list[Sequence[str]], sizes: list[int], local: Ints) -> Ints:
    at = cache(catalogue.at)
    indices = np.array([*(at(ref) for some in refs for ref in some), NONE], np.int32)
    indices[indices == NONE] = _DORMANT
    firsts = np.cumsum([0, *map(len, refs)], dtype=np.int32)[:-1]
    return np.asarray(indices[np.repeat(firsts, sizes) + local])


def _capped(votes: Votes, cap: float) -> Floats:
    """Each vote's weight, such that a player's votes on a cell average out and come to `cap` at most."""
    weight = np.ones(len(votes), np.float32)
    if len(by_players := np.flatnonzero(votes["voter"] > 0)):
        own = votes[by_players]
        _, cell = np.unique(cell_keys(own["thing"], own["question"] - PICKED), return_inverse=True)
        _, group, times = np.unique(cell_keys(cell, own["voter"]), return_inverse=True, return_counts=True)
        weight[by_players] = np.minimum(cap / times, 1)[group]
    return weight
