"""Which things and questions there are: what a log's edits and lessons make of the starter pack's."""

from collections.abc import Iterable, Sequence
from itertools import islice

from bot.game.guessing import tuning
from bot.game.guessing.scopes import EVERYTHING, Scope, Scopes
from bot.game.knowledge.catalogue import Catalogue
from bot.game.knowledge.changes import Authored, Change, Subject
from bot.game.knowledge.namesakes import Namesakes
from bot.game.knowledge.pack import Pack
from bot.game.knowledge.recent_lessons import RecentLessons
from bot.game.tree.tree import NONE


class Inventory:
    def __init__(self, pack: Pack, log: Sequence[Authored] = ()) -> None:
        self.pack = pack
        self.things, self.questions = Catalogue(pack.things), Catalogue(pack.questions)
        # The player whose lesson brought each thing.
        self.teachers: dict[int, int] = {}
        self.recent_lessons = RecentLessons()
        # The scopes that lessons have given to questions, or widened.
        self._taught_scopes: dict[int, Scope] = {}
        self._apply_edits(log)

    def catalogue(self, subject: Subject) -> Catalogue:
        return self.things if subject == "thing" else self.questions

    def note_reported(self, reported: Iterable[tuple[Subject, str]]) -> None:
        """Mark these refs, and no others, as hidden."""
        self.things.hidden, self.questions.hidden = set(), set()
        for subject, ref in reported:
            catalogue = self.catalogue(subject)
            if (index := catalogue.members_item(ref)) != NONE:
                catalogue.hidden.add(index)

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
            if change.capped:
                self.things.from_members.update(range(things, len(self.things)))
                self.questions.from_members.update(range(questions, len(self.questions)))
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
        written = self.pack.contents.scopes
        scopes = [*written, *[EVERYTHING] * (len(self.questions) - len(written))]
        for question, scope in self._taught_scopes.items():
            scopes[question] = scope
        for merged in sorted(self.questions.gone):
            if (into := self.questions.successor(merged)) != NONE:
                scopes[into] += scopes[merged]
        return self.pack.scopes_with(scopes)
