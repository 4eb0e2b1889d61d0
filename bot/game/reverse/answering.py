"""The bot's answer to every meaning, including those whose questions do not apply to the thing.

A cell outside its question's scope is one that the guesser would not ask. That is not always a no: nobody
wrote whether Messi is alive. So the answer is the first of these that there is:

1. The highest answer among the meaning's questions that apply.
2. A rule of the phrasebook.
3. No, if the question is for a narrower kind that the thing is not: no singer has played for the Lakers.
4. "Doesn't apply", if the question is only written for things of a far realm.
5. "I can't say".
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from bot.game.guessing.scopes import Scope
from bot.game.knowledge.cells import Bools
from bot.game.knowledge.pack import Pack
from bot.game.reverse.meanings import Meaning, Phrasebook, Verdict

# Values of Verdict.
Verdicts = NDArray[np.uint8]
NO, SOMETIMES, MOSTLY, YES = map(int, (Verdict.NO, Verdict.SOMETIMES, Verdict.MOSTLY, Verdict.YES))
IRRELEVANT, UNKNOWN = int(Verdict.IRRELEVANT), int(Verdict.UNKNOWN)


class WrittenAnswers:
    """The cells of some things (things, questions), as verdicts."""

    def __init__(self, cells: Verdicts) -> None:
        self.count = len(cells)
        # These three are (questions, things).
        self.cells = np.ascontiguousarray(cells.T)
        self.known = self.cells <= YES
        self.quarters = self.cells * self.known
        self._fits: dict[Scope, Verdicts] = {}

    def fit(self, scope: Scope) -> Verdicts:
        """(things,): how well each meets the scope, in quarters. A cell that is not known counts as no."""
        if scope not in self._fits:
            best = np.zeros(self.count, np.uint8)
            for clause in scope:
                least = np.full(self.count, YES, np.uint8)
                for question, yes in clause:
                    least = np.minimum(
                        least, self.quarters[question] if yes else YES - self.quarters[question]
                    )
                best = np.maximum(best, least)
            self._fits[scope] = best
        return self._fits[scope]

    def within(self, scope: Scope) -> Bools:
        return self.fit(scope) >= SOMETIMES


class Answerer:
    def __init__(self, pack: Pack, phrasebook: Phrasebook, sample: Verdicts) -> None:
        """`sample` has the cells of enough of the pack's things to show which realms each question is for."""
        self._scopes = pack.contents.scopes
        self._book = phrasebook
        self._meaning_of = {
            question: meaning for meaning in phrasebook.meanings.values() for question in meaning.questions
        }
        written, names = WrittenAnswers(sample), [*phrasebook.realms]
        is_near = np.array(
            [[other in (name, *phrasebook.realms[name].near) for other in names] for name in names], bool
        )
        realms = self._realms(written)
        is_for = np.array([written.known[:, realms == realm].any(1) for realm in range(len(names))])
        # (realms, questions): whether the question could be true of a thing of that realm.
        self._could_apply = is_near @ is_for

    def verdicts(self, cells: Verdicts, settled: Sequence[int] = ()) -> dict[str, Verdicts]:
        """For each meaning, the answer for each of these things.

        `settled` are the questions on which players or a moderator have had their say, which no rule changes.
        """
        written = WrittenAnswers(cells)
        realms, found = self._realms(written), dict[str, Verdicts]()

        def answer(meaning: Meaning) -> Verdicts:
            if meaning.key not in found:
                # Ends the recursion if two questions are each in the other's scope.
                found[meaning.key] = np.full(written.count, UNKNOWN, np.uint8)
                found[meaning.key] = opposite(meaning) if meaning.opposite_of else direct(meaning)
            return found[meaning.key]

        def opposite(meaning: Meaning) -> Verdicts:
            other = answer(self._book.meanings[meaning.opposite_of])
            return np.where(other <= YES, YES - other, other)

        def direct(meaning: Meaning) -> Verdicts:
            result = np.full(written.count, UNKNOWN, np.uint8)
            questions = [*meaning.questions]
            if questions:
                result[~self._could_apply[:, questions].any(1)[realms]] = IRRELEVANT
            for question in questions:
                result[is_ruled_out(question)] = NO
            for verdict, scope in reversed(meaning.rules):
                result[written.within(scope)] = verdict
            if questions:
                # Only a taught thing has a cell that applies and that nobody has answered.
                result[(written.cells[questions] == UNKNOWN).any(0)] = UNKNOWN
                result = np.where(written.known[questions].any(0), written.quarters[questions].max(0), result)
            if meaning.also and not any(question in settled for question in questions):
                fit = written.fit(meaning.also)
                result = np.where((fit >= SOMETIMES) & ((result > YES) | (fit > result)), fit, result)
            return result

        def is_ruled_out(question: int) -> Bools:
            """Whether each clause of its scope needs a narrow yes that the thing does not give."""
            ruled_out = np.full(written.count, bool(self._scopes[question]))
            for clause in self._scopes[question]:
                fails = np.zeros(written.count, bool)
                for needed, yes in clause:
                    if yes and needed not in self._book.broad and needed in self._meaning_of:
                        fails |= answer(self._meaning_of[needed]) == NO
                ruled_out &= fails
            return ruled_out

        return {key: answer(meaning) for key, meaning in self._book.meanings.items()}

    def _realms(self, written: WrittenAnswers) -> NDArray[np.intp]:
        return np.asarray(np.argmax([written.within(realm.scope) for realm in self._book.realms.values()], 0))
