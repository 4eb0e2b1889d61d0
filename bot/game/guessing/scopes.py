"""Which things a question applies to: "Do they rap?" is for real people, not for a banana."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from bot.entropy import Reals
from bot.game.guessing import tuning
from bot.game.knowledge.cells import Bools, Floats

# Answers that a thing must all give, each a question and whether it is a yes.
Clause = tuple[tuple[int, bool], ...]
# A thing is in a scope if it meets any one of its clauses.
Scope = tuple[Clause, ...]
EVERYTHING: Scope = ((),)
NOTHING: Scope = ()
# A question, whether it got a yes, and another question that is then not asked.
Skip = tuple[int, bool, int]

# A chance this near to a half meets a clause either way: a dragon may or may not be "a character".
_MARGIN = 0.1


class Scopes:
    """The scope of every question, the groups that exclude each other, and those to ask early or to skip.

    Many questions share a scope, so each distinct one is tested once.
    """

    def __init__(
        self,
        by_question: Sequence[Scope],
        groups: Sequence[Sequence[int]] = (),
        early: Sequence[int] = (),
        skips: frozenset[Skip] = frozenset(),
    ) -> None:
        self.skips = skips
        # (questions,): what each question's score is multiplied by.
        self.preference = np.ones(len(by_question), np.float32)
        self.preference[[*early]] = tuning.EARLY
        # (questions,): the number of each question's exclusive group, counted from 1, or 0 if it is in none.
        self.group = np.zeros(len(by_question), np.intp)
        for group, questions in enumerate(groups, 1):
            self.group[[*questions]] = group
        distinct = {scope: index for index, scope in enumerate(dict.fromkeys(by_question))}
        self._distinct = [*distinct]
        clauses = list(dict.fromkeys(clause for scope in distinct for clause in scope))
        # (questions,): the index of each question's scope.
        self.index = np.array([distinct[scope] for scope in by_question], np.intp)
        # The questions that clauses name.
        self.deciding = np.unique([question for clause in clauses for question, _ in clause]).astype(np.intp)
        self.deciding_set = frozenset(self.deciding.tolist())
        column = {question: index for index, question in enumerate(self.deciding.tolist())}
        number = {clause: index for index, clause in enumerate(clauses)}
        # The answers that each clause needs, numbered with the noes first, and the clauses of each scope.
        self._needs = _Unions(
            [[column[asked] + yes * len(column) for asked, yes in each] for each in clauses]
        )
        self._clauses = _Unions([[number[clause] for clause in scope] for scope in distinct])

    def holding(self, chances: Reals) -> Bools:
        """From the chances of yes (things, deciding), whether each is in each scope (things, scopes)."""
        things, deciding = chances.shape
        # (noes and then yeses, things): which things fail each answer, padded to whole 64-bit words.
        fails = np.zeros((2 * deciding, -(-things // 64) * 64), bool)
        fails[:deciding, :things] = (chances > 0.5 + _MARGIN).T
        fails[deciding:, :things] = (chances < 0.5 - _MARGIN).T
        meets = ~self._needs.of(np.packbits(fails, 1).view(np.uint64))
        return np.unpackbits(self._clauses.of(meets).view(np.uint8), 1, things).view(bool).T

    def may_apply(self, question: int, answers: Mapping[int, bool]) -> bool:
        """Whether a thing that gave these answers can be in the question's scope."""
        return any(
            all(answers.get(asked, yes) == yes for asked, yes in clause)
            for clause in self._distinct[self.index[question]]
        )

    def worth(self, in_scope: Floats) -> Floats:
        """What each question's gain is multiplied by, from the share of each belief in each scope.

        That is (beliefs, scopes), and the result is (beliefs, questions).
        """
        return in_scope[:, self.index] * self.preference


class _Unions:
    """For each list of row numbers, the union of those rows. A row is a set of things, a bit for each."""

    def __init__(self, lists: Sequence[Sequence[int]]) -> None:
        # `reduceat` cannot take an empty list, so each begins with row -1, which `of` adds as an empty set.
        self._rows = np.array([row for rows in lists for row in (-1, *rows)], np.intp)
        self._starts = np.flatnonzero(self._rows == -1)

    def of(self, sets: NDArray[np.uint64]) -> NDArray[np.uint64]:
        with_empty = np.vstack([sets, np.zeros(sets.shape[1], np.uint64)])
        return np.bitwise_or.reduceat(with_empty.take(self._rows, 0), self._starts)
