"""What one tree's owner knows: the sum of its log over the starter pack."""

from collections.abc import Callable, Sequence
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from bot.game.guessing import tuning
from bot.game.guessing.model import AnswerModel
from bot.game.guessing.scopes import EVERYTHING, Scope, Scopes
from bot.game.knowledge.catalogue import Catalogue
from bot.game.knowledge.cells import Cells, Floats, Ints
from bot.game.knowledge.changes import Change, Split, Subject
from bot.game.knowledge.namesakes import Namesakes
from bot.game.knowledge.pack import Pack
from bot.game.knowledge.recent_lessons import RecentLessons
from bot.game.knowledge.votes import Authored, Votes, cast, picks, rows_of, tally
from bot.game.play.answers import Answer
from bot.game.tree.tree import NONE, QuestionTree

# Things tallied at once. Tallying takes several times the memory of its result.
_BATCH = 2000
_LEAF = np.full(1, NONE, np.int32)
BARE = QuestionTree(_LEAF, _LEAF, _LEAF, _LEAF[:0])
_NO_CELLS = Cells.summed([], [], [], [])


class Knowledge:
    def __init__(self, pack: Pack, log: Sequence[Authored] = ()) -> None:
        """The tree starts with nothing in it: see tree/remap.py."""
        self.pack = pack
        self.things, self.questions = Catalogue(pack.things), Catalogue(pack.questions)
        # The player whose lesson brought each thing.
        self.teachers: dict[int, int] = {}
        self.recent_lessons = RecentLessons()
        # The scopes that lessons have given to questions, or widened.
        self._taught_scopes: dict[int, Scope] = {}
        self._apply_edits(log)
        self._votes = cast(log, self.things, self.questions)
        self._starts = np.searchsorted(self._votes["thing"], np.arange(len(self.things) + 1))
        self._later_votes = self._votes[:0]
        self._picks = picks(self._votes, len(self.things))
        cells = self.added_cells(self._changed_things())
        starter = pack.rows if self.things.inherited else None
        self.model = AnswerModel.fit(cells, self.popularity, self.questions.live, self._scopes(), starter)
        self.tree = BARE
        # How many cells are its own and not the pack's.
        self.own_cells = len(cells)

    def catalogue(self, subject: Subject) -> Catalogue:
        return self.things if subject == "thing" else self.questions

    def learn(self, log: Sequence[Authored]) -> None:
        """Take in games and lessons at once. A repair or an import needs the log summed afresh."""
        known = len(self.things)
        self._apply_edits(log)
        votes = cast(log, self.things, self.questions)
        self._later_votes = np.concatenate([self._later_votes, votes])
        things = np.unique(votes["thing"])
        self._picks = np.pad(self._picks, (0, len(self.things) - known))
        self._picks[things] = picks(self.votes(things), len(self.things))[things]
        lessons = [change.split for _, change in log if change.split]
        is_same = not lessons and len(self.questions) == len(self.model.askable)
        scopes = self.model.scopes if is_same else self._scopes()
        self.model = self.model.revised(
            self.added_cells(things), self.popularity, self.questions.live, scopes
        )
        for split in lessons:
            self.add_to_tree(split)
        # A game adds its thing again if the lesson that brought it has just been undone.
        for thing in range(known, len(self.things)):
            if self.things.successor(thing) == thing:
                self.tree = self.tree.taught(thing, {}, None)

    def add_to_tree(self, split: Split) -> None:
        if (thing := self.things.at(split.thing)) != NONE:
            answers = {self.questions.at(ref): Answer(value) for ref, value in split.answers.items()}
            answers.pop(NONE, None)
            question = self.questions.at(split.question) if split.question else NONE
            self.tree = self.tree.taught(thing, answers, None if question == NONE else question)

    @property
    def size(self) -> int:
        """In votes and cells of about 30 bytes each, which are what takes memory."""
        dense_bytes = 2 * sum(rows.values.size for rows in self.model.dense)
        return len(self._votes) + len(self._later_votes) + dense_bytes // 30

    @property
    def popularity(self) -> Floats:
        successors = self.things.successors
        kept = successors != NONE
        start = np.bincount(successors[kept], self.pack.popularity[kept], len(self.things))
        start[len(successors) :] += 1
        return np.where(self.things.live, start + self._picks, 0).astype(np.float32)

    def votes(self, things: ArrayLike) -> Votes:
        wanted = np.asarray(things, np.int32)
        earlier = self._votes.take(rows_of(self._starts, wanted[wanted < len(self._starts) - 1]))
        return np.concatenate([earlier, self._later_votes[np.isin(self._later_votes["thing"], wanted)]])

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
        votes = self.votes(np.arange(len(self.things)))
        added = np.flatnonzero(self.things.live)
        things = np.union1d(votes["thing"], added[added >= self.things.inherited])
        return things.astype(np.int32), tally(votes, _NO_CELLS)

    def _tallied(self, things: ArrayLike, start: Callable[[Ints], Cells]) -> Cells:
        wanted = np.asarray(things, np.int32)
        batches = np.split(wanted, range(_BATCH, len(wanted), _BATCH))
        parts = [vars(tally(self.votes(some), start(some))).values() for some in batches]
        return Cells(*map(np.concatenate, zip(*parts, strict=True)))

    def _merged_starter_questions(self) -> bool:
        questions = self.questions.successors
        return bool(np.any((questions != NONE) & (questions != np.arange(len(questions)))))

    def _changed_things(self) -> Ints:
        """Those that may have added cells."""
        things = self.things.successors
        if not self._merged_starter_questions():
            things = things[things != np.arange(len(things))]
        return np.union1d(np.flatnonzero(np.diff(self._starts)), things[things != NONE]).astype(np.int32)

    def _apply_edits(self, log: Sequence[Authored]) -> None:
        namesakes = Namesakes(self.pack, self.things, self.questions)
        for player, change in log:
            things, questions = len(self.things), len(self.questions)
            for edit in change.edits:
                if edit.subject == "thing":
                    self.things.apply(edit, namesakes.are_same)
                    namesakes.brought_by.setdefault(len(self.things) - 1, change)
                else:
                    self.questions.apply(edit)
            self.recent_lessons.note(player, change.split)
            if change.split:
                self._widen_scope(change, is_new=len(self.questions) > questions)
                if player and len(self.things) > things:
                    self.teachers[things] = player
        self.questions.settle()
        self.things.settle(namesakes.are_same)

    def _widen_scope(self, lesson: Change, *, is_new: bool) -> None:
        """A lesson's question applies to things that give the first broad answers of the lesson's game."""
        asked = (self.questions.at(edit.ref) for edit in lesson.edits if edit.subject == "question")
        if not lesson.split or (question := next(asked, NONE)) == NONE:
            return
        answers = ((self.pack.questions.at(ref), share > 0.5) for ref, share in lesson.split.answers.items())
        broad = (
            answer
            for answer in answers
            if answer[0] in self.pack.scopes.deciding_set and answer[0] != question
        )
        clause = tuple(islice(broad, tuning.SCOPE_ANSWERS))
        scope = () if is_new else self._scope(question)
        self._taught_scopes[question] = scope if clause in scope else (*scope, clause)

    def _scope(self, question: int) -> Scope:
        written = self.pack.contents.scopes
        return self._taught_scopes.get(question, written[question] if question < len(written) else EVERYTHING)

    def _scopes(self) -> Scopes:
        if (
            not self._taught_scopes
            and len(self.questions) == self.questions.count == self.questions.inherited
        ):
            return self.pack.scopes
        scopes = [*map(self._scope, range(len(self.questions)))]
        for merged in np.flatnonzero(~self.questions.live).tolist():
            if (into := self.questions.successor(merged)) != NONE:
                scopes[into] += scopes[merged]
        return Scopes(scopes, self.pack.contents.groups)
