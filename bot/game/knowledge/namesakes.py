"""Is a taught thing the same as the thing of that name that a later starter pack has gained?"""

import numpy as np
from numpy.typing import NDArray

from bot.game.guessing import tuning
from bot.game.knowledge.catalogue import Catalogue
from bot.game.knowledge.changes import PICKED, Change
from bot.game.knowledge.pack import NOT_APPLICABLE, Pack
from bot.game.tree.tree import NONE


class Namesakes:
    """It compares only the entry that first added the taught thing, so that later games change nothing."""

    def __init__(self, pack: Pack, things: Catalogue, questions: Catalogue) -> None:
        self._pack, self._things, self._questions = pack, things, questions
        # By the index of a taught thing.
        self.brought_by: dict[int, Change] = {}
        self._answers: dict[Change, tuple[NDArray[np.void], dict[str, int]]] = {}

    def are_same(self, taught: int, starter: int) -> bool:
        """They are if few answers contradict the pack's, and the two have a yes in common."""
        change = self.brought_by[taught]
        # A lesson that names both has told them apart: its teacher said that a wrist is not an elbow.
        if change.split and starter in map(self._things.starter.at, change.things):
            return False
        votes = self._votes_on(change, self._things.ref(taught))
        asked = np.array([self._in_pack(change.questions[index]) for index in votes["question"]], np.intp)
        said_yes = (votes["yes"] > votes["no"])[asked != NONE]
        [quarters] = self._pack.quarters(np.array([starter]))[:, asked[asked != NONE]]
        applies = quarters != NOT_APPLICABLE
        contradictions = np.sum(quarters == np.where(said_yes, 0, 4))
        shares_a_yes = np.any(said_yes & applies & (quarters >= 2)) or not said_yes.any()
        return bool(shares_a_yes and contradictions <= tuning.NAMESAKE_DIFFERENCES * applies.sum())

    def _in_pack(self, ref: str) -> int:
        question = self._questions.starter.at(ref)
        if question == NONE and (question := self._questions.at(ref)) >= self._questions.inherited:
            return self._questions.starter.by_key.get(
                self._questions.key(self._questions[question].name), NONE
            )
        return question

    def _votes_on(self, change: Change, ref: str) -> NDArray[np.void]:
        # Sorted once, since one import may bring thousands of namesakes.
        if change not in self._answers:
            votes = change.votes[change.votes["question"] != PICKED]
            self._answers[change] = (
                votes[np.argsort(votes["thing"], kind="stable")],
                {each: index for index, each in enumerate(change.things)},
            )
        votes, index_of = self._answers[change]
        index = index_of.get(ref, NONE)
        return votes[slice(*np.searchsorted(votes["thing"], [index, index + 1]))]
