"""What one tree's owner knows: the sum of its log over the starter pack."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from bot.game.guessing.model import AnswerModel
from bot.game.knowledge.cells import Bools, Cells, Floats, Ints
from bot.game.knowledge.changes import Authored, Split, Subject
from bot.game.knowledge.inventory import Inventory
from bot.game.knowledge.pack import Pack
from bot.game.knowledge.totals import Totals
from bot.game.knowledge.votes import RefIndices, Votes, picks, tally, votes_on
from bot.game.play.answers import Answer
from bot.game.tree.tree import NONE, QuestionTree

# Things tallied at once. Tallying takes several times the memory of its result.
_BATCH = 2000
_LEAF = np.full(1, NONE, np.int32)
BARE = QuestionTree(_LEAF, _LEAF, _LEAF, _LEAF[:0])
_NO_CELLS = Cells.summed([], [], [], [])


class Knowledge(Inventory):
    def __init__(
        self,
        pack: Pack,
        log: Sequence[Authored] = (),
        totals: Totals | None = None,
        outline: Sequence[Authored] = (),
    ) -> None:
        """`totals` and `outline` stand for the entries before `log`: see totals.py and outline.py.

        The tree starts with nothing in it: see tree/remap.py.
        """
        super().__init__(pack, [*outline, *log])
        self.totals = totals or Totals()
        self.totals.add(log)
        self._thing_of, self._question_of = RefIndices(self.things), RefIndices(self.questions)
        self._thing_of.update(self.totals.things)
        self._question_of.update(self.totals.questions)
        self._picks = np.zeros(len(self.things), np.float32)
        cells = self._recounted(self._changed_things())
        starter = pack.rows if self.things.inherited else None
        self.model = AnswerModel.fit(cells, *self._in_play(), self._scopes(), starter)
        self.tree = BARE
        # How many cells are its own and not the pack's.
        self.own_cells = len(cells)

    def learn(self, log: Sequence[Authored]) -> None:
        """Take in more entries, at a cost that depends on how many things' answers they change."""
        known, successors = len(self.things), self.things.successors
        self._apply_edits(log)
        voted_on = self.totals.add(log)
        # A merge moves votes, and adding a ref wakes those that lay dormant on it.
        moved = np.append(voted_on, self._thing_of.update(self.totals.things))
        changed = [
            self._thing_of.indices[moved],
            self.things.successors[self.things.successors != successors],
        ]
        if len(asked := self._question_of.update(self.totals.questions)):
            votes = self.totals_of(np.arange(len(self.things)))
            changed.append(votes["thing"][np.isin(votes["question"], self._question_of.indices[asked])])
        if any(change.merges_questions for _, change in log):
            changed.append(self._changed_things())
        self._picks = np.pad(self._picks, (0, len(self.things) - known))
        cells = self._recounted(_known(np.concatenate(changed)))
        lessons = [change.split for _, change in log if change.split]
        is_same = not lessons and np.array_equal(self._in_play()[1], self.model.askable)
        self.model = self.model.revised(
            cells, *self._in_play(), self.model.scopes if is_same else self._scopes()
        )
        for split in lessons:
            self.add_to_tree(split)
        # A game adds its thing again if the lesson that brought it has just been undone.
        for thing in range(known, len(self.things)):
            if self.things.successor(thing) == thing:
                self.tree = self.tree.taught(thing, {}, None)

    def hide(self, reported: Iterable[tuple[Subject, str]]) -> None:
        """Keep these refs, and no others, out of play. They are still known, and still in an export."""
        self.things.hidden, self.questions.hidden = set(), set()
        for subject, ref in reported:
            catalogue = self.catalogue(subject)
            if (index := catalogue.members_item(ref)) != NONE:
                catalogue.hidden.add(index)
        self.model = self.model.with_in_play(*self._in_play())

    def add_to_tree(self, split: Split) -> None:
        if (thing := self.things.at(split.thing)) != NONE:
            answers = {self.questions.at(ref): Answer(value) for ref, value in split.answers.items()}
            answers.pop(NONE, None)
            question = self.questions.at(split.question) if split.question else NONE
            self.tree = self.tree.taught(thing, answers, None if question == NONE else question)

    @property
    def size(self) -> int:
        """The bytes of its totals and its own rows of the model, which is 0 until something is taught."""
        return sum(map(len, self.totals.rows.values())) + self.model.size

    @property
    def popularity(self) -> Floats:
        successors = self.things.successors
        kept = successors != NONE
        start = np.bincount(successors[kept], self.pack.popularity[kept], len(self.things))
        start[len(successors) :] += 1
        return np.where(self.things.live, start + self._picks, 0).astype(np.float32)

    def totals_of(self, things: ArrayLike) -> Votes:
        """What the log says of these things: TOTAL records (see totals.py) that also have a `thing`."""
        return votes_on(things, self.totals, self._thing_of, self._question_of)

    def corrected(self, things: ArrayLike) -> Cells:
        """The log's own votes on the cells in which a correction has replaced what was said before it."""
        votes = self.totals_of(things)
        return tally(votes[votes["corrected"] > 0], _NO_CELLS)

    def cells(self, things: ArrayLike) -> Cells:
        """All that is known of these things, which come in rising order: the pack's answers and the log's."""
        return self._tallied(things, self.starter_cells)

    def added_cells(self, things: ArrayLike) -> Cells:
        """What the log adds to the pack's cells: its votes, and the pack's answers that merges have moved."""
        return self._tallied(things, lambda some: self.starter_cells(some, moved_only=True))

    def starter_cells(self, things: ArrayLike, *, moved_only: bool = False) -> Cells:
        """What the pack says of these things. After a merge, a cell may come twice."""
        successors, questions = self.things.successors, self.questions.successors
        sources = np.flatnonzero(np.isin(successors, things))
        if moved_only and not self._merged_starter_questions():
            sources = sources[successors[sources] != sources]
        if not len(sources):
            return _NO_CELLS
        said = self.pack.cells(sources)
        now = Cells(successors[said.thing], questions[said.question], said.yes, said.no)
        has_moved = (now.thing != said.thing) | (now.question != said.question)
        return now[(now.question != NONE) & (has_moved | (not moved_only))]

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
        votes = self.totals_of(np.arange(len(self.things)))
        added = np.flatnonzero(self.things.live)
        things = np.union1d(votes["thing"], added[added >= self.things.inherited])
        return things.astype(np.int32), tally(votes, _NO_CELLS)

    def _in_play(self) -> tuple[Floats, Bools]:
        """Each thing's popularity and whether each question may be asked, without what is hidden."""
        popularity, askable = self.popularity, self.questions.live
        popularity[[*self.things.hidden]] = 0
        askable[[*self.questions.hidden]] = False
        return popularity, askable

    def _recounted(self, things: Ints) -> Cells:
        """Count these things' picks again, and return their added cells."""
        self._picks[things] = picks(self.totals_of(things), len(self.things))[things]
        return self.added_cells(things)

    def _tallied(self, things: ArrayLike, start: Callable[[Ints], Cells]) -> Cells:
        wanted = np.asarray(things, np.int32)
        batches = np.split(wanted, range(_BATCH, len(wanted), _BATCH))
        parts = [vars(tally(self.totals_of(some), start(some))).values() for some in batches]
        return Cells(*map(np.concatenate, zip(*parts, strict=True)))

    def _merged_starter_questions(self) -> bool:
        questions = self.questions.successors
        return bool(np.any((questions != NONE) & (questions != np.arange(len(questions)))))

    def _changed_things(self) -> Ints:
        """Those that may have added cells."""
        things = self.things.successors
        if not self._merged_starter_questions():
            things = things[things != np.arange(len(things))]
        return _known(np.append(self._thing_of.indices, things))


def _known(indices: ArrayLike) -> Ints:
    return np.setdiff1d(indices, NONE).astype(np.int32)
