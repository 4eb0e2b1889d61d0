"""What one tree's owner knows: the sum of its log over the starter pack."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial

import numpy as np
from numpy.typing import ArrayLike

from bot.game.guessing.model import AnswerModel
from bot.game.knowledge.cells import Bools, Cells, Floats, Ints
from bot.game.knowledge.changes import Authored, Split, Subject
from bot.game.knowledge.inventory import Inventory
from bot.game.knowledge.pack import Pack
from bot.game.knowledge.patched import Patched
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
        self._popularity = Patched.of(pack.popularity, pack.popularity)
        cells = self._recounted(self._changed_things())
        starter = pack.rows if self.things.inherited else None
        self._fit = partial(AnswerModel.fit, cells, *self._in_play(), self._scopes(), starter)
        self.tree = BARE
        # How many cells are its own and not the pack's.
        self.own_cells = len(cells)

    @cached_property
    def model(self) -> AnswerModel:
        """Fitted on first use. That is most of a load's time, and imports and most exports do without."""
        model = self._fit()
        del self._fit
        return model

    @property
    def tree(self) -> QuestionTree:
        return QuestionTree(*(array.whole for array in self._tree))

    @tree.setter
    def tree(self, tree: QuestionTree) -> None:
        # A lesson changes a few nodes of the pack's tree.
        self._tree = [*map(Patched.of, vars(tree).values(), vars(self.pack.tree).values())]

    def learn(self, log: Sequence[Authored]) -> None:
        """Take in more entries, at a cost that depends on how many things' answers they change."""
        known, moved = len(self.things), self.things.moved
        self._apply_edits(log)
        voted_on = self.totals.add(log)
        # A merge moves votes, and adding a ref wakes those that lay dormant on it.
        rerouted = self._thing_of.update(self.totals.things)
        changed = {*self._thing_of.indices[np.concatenate([voted_on, rerouted])].tolist()}
        changed.update(successor for _, successor in self.things.moved.items() - moved.items())
        if len(asked := self._question_of.update(self.totals.questions)):
            votes = self.totals_of(np.arange(len(self.things)))
            is_moved = np.isin(votes["question"], self._question_of.indices[asked])
            changed.update(votes["thing"][is_moved].tolist())
        if any(change.merges_questions for _, change in log):
            changed.update(self._changed_things().tolist())
        cells = self._recounted(_known(changed))
        edits_questions = any(edit.subject == "question" for _, change in log for edit in change.edits)
        scopes = self._scopes() if edits_questions else self.model.scopes
        self.model = self.model.revised(cells, *self._in_play(), scopes)
        for _, change in log:
            if change.split:
                self.add_to_tree(change.split)
        # A game adds its thing again if the lesson that brought it has just been undone.
        for thing in range(known, len(self.things)):
            tree = self.tree
            if self.things.successor(thing) == thing and (
                thing >= len(tree.leaf) or tree.leaf[thing] == NONE
            ):
                self.tree = tree.taught(thing, {}, None)

    def hide(self, reported: Iterable[tuple[Subject, str]]) -> None:
        """Keep these refs, and no others, out of play. They are still known, and still in an export."""
        self.note_reported(reported)
        self.model = self.model.with_in_play(*self._in_play())

    def add_to_tree(self, split: Split) -> None:
        if (thing := self.things.at(split.thing)) != NONE:
            answers = {self.questions.at(ref): Answer(value) for ref, value in split.answers.items()}
            answers.pop(NONE, None)
            question = self.questions.at(split.question) if split.question else NONE
            self.tree = self.tree.taught(thing, answers, None if question == NONE else question)

    @property
    def size(self) -> int:
        """The bytes of its totals, its model and its tree, apart from what it shares with the pack."""
        arrays = sum(array.size for array in (self._popularity, *self._tree))
        return self.totals.size + self.model.size + arrays

    @property
    def popularity(self) -> Floats:
        return self._popularity.whole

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
        if moved_only and not self.things.moved and not self._merged_starter_questions():
            return _NO_CELLS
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
        popularity, askable = self.popularity.copy(), self.questions.live
        popularity[[*self.things.hidden]] = 0
        askable[[*self.questions.hidden]] = False
        return popularity, askable

    def _recounted(self, things: Ints) -> Cells:
        """Count these things' popularity again, and return their added cells."""
        count, inherited = len(self.things), self.pack.popularity
        # A taught thing starts with one pick, and gains those of the pack's things that are merged into it.
        start = np.concatenate([inherited, np.ones(count - len(inherited), np.float32)])
        for merged, successor in self.things.moved.items():
            if successor != NONE:
                start[successor] += inherited[merged]
        popularity = np.concatenate([self.popularity, start[len(self._popularity) :]])
        parts = []
        for some in _batches(things):
            votes = self.totals_of(some)
            popularity[some] = start[some] + picks(votes, count)[some]
            parts.append(tally(votes, self.starter_cells(some, moved_only=True)))
        popularity[self.things.gone] = 0
        self._popularity = Patched.of(popularity, inherited)
        return Cells.joined(parts)

    def _tallied(self, things: ArrayLike, start: Callable[[Ints], Cells]) -> Cells:
        return Cells.joined([tally(self.totals_of(some), start(some)) for some in _batches(things)])

    def _merged_starter_questions(self) -> bool:
        return any(successor != NONE for successor in self.questions.moved.values())

    def _changed_things(self) -> Ints:
        """Those that may have added cells."""
        merged = (
            self.things.successors.tolist()
            if self._merged_starter_questions()
            else self.things.moved.values()
        )
        return _known({*self._thing_of.indices.tolist(), *merged})


def _known(indices: set[int]) -> Ints:
    return np.array(sorted(indices - {NONE}), np.int32)


def _batches(things: ArrayLike) -> list[Ints]:
    wanted = np.asarray(things, np.int32)
    return [wanted[start : start + _BATCH] for start in range(0, max(len(wanted), 1), _BATCH)]
