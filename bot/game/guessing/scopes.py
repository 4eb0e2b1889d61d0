"""Which things a question applies to: "Do they rap?" is for real people, not for a banana."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from bot.entropy import Reals
from bot.game.guessing import tuning
from bot.game.knowledge.cells import Bools

# Answers that a thing must all give, each a question and whether it is a yes.
Clause = tuple[tuple[int, bool], ...]
# A thing is in a scope if it meets any one of its clauses.
Scope = tuple[Clause, ...]
EVERYTHING: Scope = ((),)
NOTHING: Scope = ()

# A chance this near to a half meets a clause either way: a dragon may or may not be "a character".
_MARGIN = 0.1


class Scopes:
    """The scope of every question, the groups that exclude each other, and those to ask early.

    Many questions share a scope, so each distinct one is tested once.
    """

    def __init__(
        self, by_question: Sequence[Scope], groups: Sequence[Sequence[int]] = (), early: Sequence[int] = ()
    ) -> None:
        # (questions,): what each question's score is multiplied by.
        self.preference = np.ones(len(by_question), np.float32)
        self.preference[[*early]] = tuning.EARLY
        # (questions,): the number of each question's exclusive group, counted from 1, or 0 if it is in none.
        self.group = np.zeros(len(by_question), np.intp)
        for group, questions in enumerate(groups, 1):
            self.group[[*questions]] = group
        distinct = {scope: index for index, scope in enumerate(dict.fromkeys(by_question))}
        clauses = list(dict.fromkeys(clause for scope in distinct for clause in scope))
        # (questions,): the index of each question's scope.
        self.index = np.array([distinct[scope] for scope in by_question], np.intp)
        # The questions that clauses name.
        self.deciding = np.unique([question for clause in clauses for question, _ in clause]).astype(np.intp)
        self.deciding_set = frozenset(self.deciding.tolist())
        column = {question: index for index, question in enumerate(self.deciding.tolist())}
        # (2 * deciding, clauses): the noes that a clause needs, and then the yeses.
        needs = np.zeros((2 * len(column), len(clauses)), np.float32)
        # (clauses, scopes)
        belongs = np.zeros((len(clauses), len(distinct)), np.float32)
        number = {clause: index for index, clause in enumerate(clauses)}
        for clause, index in number.items():
            needs[[column[question] + yes * len(column) for question, yes in clause], index] = 1
        for scope, index in distinct.items():
            belongs[[number[clause] for clause in scope], index] = 1
        self._needs, self._belongs = sparse.csr_array(needs.T), sparse.csr_array(belongs.T)

    def holding(self, chances: Reals) -> Bools:
        """From the chances of yes (things, deciding), whether each is in each scope (things, scopes)."""
        fails = np.vstack([chances.T > 0.5 + _MARGIN, chances.T < 0.5 - _MARGIN]).astype(np.float32)
        meets = (self._needs @ fails == 0).astype(np.float32)
        return np.asarray(self._belongs @ meets > 0).T
