"""What one tree's owner knows: the sum of its log over the starter pack."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from bot.game.guessing.model import AnswerModel
from bot.game.knowledge.catalogue import Catalogue
from bot.game.knowledge.cells import Cells, Floats, Ints
from bot.game.knowledge.changes import PICKED, Change, Split, Subject
from bot.game.knowledge.pack import Pack
from bot.game.knowledge.votes import Authored, Votes, cast, picks, rows_of, tally
from bot.game.play.answers import Answer
from bot.game.tree.tree import NONE, QuestionTree

# Things tallied at once. Tallying takes several times the memory of its result.
_BATCH = 4000
_LEAF = np.full(1, NONE, np.int32)
BARE = QuestionTree(_LEAF, _LEAF, _LEAF, _LEAF[:0])


class Knowledge:
    def __init__(self, pack: Pack, log: Sequence[Authored] = ()) -> None:
        """The tree starts with nothing in it: see tree/remap.py."""
        self.pack = pack
        self.things = Catalogue(pack.things.key, pack.things)
        self.questions = Catalogue(pack.questions.key, pack.questions)
        # The player whose lesson brought each thing.
        self.teachers: dict[int, int] = {}
        for player, change in log:
            self._edit(player, change)
        self._votes = cast(log, self.things, self.questions)
        self._starts = np.searchsorted(self._votes["thing"], np.arange(len(self.things) + 1))
        self._later_votes = self._votes[:0]
        self._picks = picks(self._votes, len(self.things))
        under = pack.model if len(pack.things) else None
        cells = self.cells(self._own_things())
        self.model = AnswerModel.fit(cells, self.popularity, self.questions.live, under)
        self.tree = BARE
        # How many cells are its own and not the pack's.
        self.own_cells = len(cells)

    def catalogue(self, subject: Subject) -> Catalogue:
        return self.things if subject == "thing" else self.questions

    def learn(self, log: Sequence[Authored]) -> None:
        """Take in games and lessons at once. A repair or an import needs the log summed afresh."""
        known = len(self.things)
        for player, change in log:
            self._edit(player, change)
        votes = cast(log, self.things, self.questions)
        self._later_votes = np.concatenate([self._later_votes, votes])
        things = np.unique(votes["thing"])
        self._picks = np.pad(self._picks, (0, len(self.things) - known))
        self._picks[things] = picks(self.votes(things), len(self.things))[things]
        self.model = self.model.revised(self.cells(things), self.popularity, self.questions.live)
        for _, change in log:
            if change.split:
                self.add_to_tree(change.split)
        # A game adds its thing again if the lesson that brought it has just been undone.
        for thing in range(known, len(self.things)):
            self.tree = self.tree.taught(thing, {}, None)

    def add_to_tree(self, split: Split) -> None:
        if (thing := self.things.at(split.thing)) != NONE:
            answers = {self.questions.at(ref): Answer(value) for ref, value in split.answers.items()}
            answers.pop(NONE, None)
            question = self.questions.at(split.question) if split.question else NONE
            self.tree = self.tree.taught(thing, answers, None if question == NONE else question)

    @property
    def size(self) -> int:
        """In votes and cells, which are what takes memory."""
        return len(self._votes) + len(self._later_votes) + self.own_cells

    @property
    def popularity(self) -> Floats:
        successors = self.things.successors
        start = np.bincount(
            successors[successors != NONE], self.pack.popularity[successors != NONE], len(self.things)
        )
        start[len(successors) :] += 1
        return np.where(self.things.live, start + self._picks, 0).astype(np.float32)

    def votes(self, things: ArrayLike) -> Votes:
        wanted = np.asarray(things, np.int32)
        earlier = self._votes.take(rows_of(self._starts, wanted[wanted < len(self._starts) - 1]))
        return np.concatenate([earlier, self._later_votes[np.isin(self._later_votes["thing"], wanted)]])

    def cells(self, things: ArrayLike) -> Cells:
        """The whole rows of these things, which come in rising order."""
        wanted = np.asarray(things, np.int32)
        batches = np.split(wanted, range(_BATCH, len(wanted), _BATCH))
        parts = [vars(tally(self.votes(some), self.starter_cells(some))).values() for some in batches]
        return Cells(*map(np.concatenate, zip(*parts, strict=True)))

    def starter_cells(self, things: ArrayLike) -> Cells:
        """What the pack says of these things. After a merge, a cell may come twice."""
        successors = self.things.successors
        said = self.pack.cells[rows_of(self.pack.row_starts, np.flatnonzero(np.isin(successors, things)))]
        moved = Cells(successors[said.thing], self.questions.successors[said.question], said.yes, said.no)
        return moved[moved.question != NONE]

    def beliefs(self, thing: int, least: float = 0) -> dict[int, float]:
        """The share of yes for each question that has at least so many answers about a thing."""
        row = self.cells([thing])
        row = row[row.yes + row.no >= least]
        return dict(zip(row.question.tolist(), row.share.tolist(), strict=True))

    def weight(self, thing: int) -> float:
        """How many answers' worth is known about a thing."""
        row = self.cells([thing])
        return float(row.yes.sum() + row.no.sum())

    def taught(self) -> tuple[Ints, Cells]:
        """The things on which this log has a say, and its own votes on them, without the pack's."""
        votes = self.votes(np.arange(len(self.things)))
        added = np.flatnonzero(self.things.live)
        things = np.union1d(votes["thing"], added[added >= self.things.inherited])
        return things.astype(np.int32), tally(votes[votes["question"] != PICKED], self.pack.cells[:0])

    def _own_things(self) -> Ints:
        """Those whose rows differ from the pack's."""
        things, questions = self.things.successors, self.questions.successors
        if not np.any((questions != NONE) & (questions != np.arange(len(questions)))):
            things = things[things != np.arange(len(things))]
        return np.union1d(np.flatnonzero(np.diff(self._starts)), things[things != NONE]).astype(np.int32)

    def _edit(self, player: int | None, change: Change) -> None:
        known = len(self.things)
        for edit in change.edits:
            self.catalogue(edit.subject).apply(edit)
        if player and change.split and len(self.things) > known:
            self.teachers[known] = player
