"""Whether an earlier answer has settled a question: nothing that is not alive has fur.

Asking anyway would check for a wrong answer, but looks as if the bot had not listened.
"""

from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from bot.game.guessing import tuning
from bot.game.guessing.matrix import Rows, decoded
from bot.game.guessing.model import AnswerModel
from bot.game.knowledge.cells import Bools, Floats
from bot.game.play.answers import Answer


class _Things(NamedTuple):
    """A set of things as the bits of an int, so that counting what two share takes a microsecond."""

    bits: int
    size: int

    @classmethod
    def where(cls, is_in: Bools) -> "_Things":
        bits = int.from_bytes(np.packbits(is_in).tobytes())
        return cls(bits, bits.bit_count())


class _Exclusions:
    """Which answers are all but never given about the same thing."""

    def __init__(self, column: Callable[[int], Floats], live: Bools) -> None:
        self._column, self._live, self._count = column, live, np.count_nonzero(live)
        # By question: the things that may say no, and those that may say yes.
        self._possible: dict[int, tuple[_Things, _Things]] = {}

    def rules_out(self, asked: int, yes: bool, question: int) -> bool:
        """Whether an answer to `question` is all but absent among the things that gave the earlier one."""
        allowed = self._read(asked)[yes]
        for possible in self._read(question):
            by_chance = allowed.size * possible.size / self._count
            if by_chance >= tuning.NO_COINCIDENCE and (
                (allowed.bits & possible.bits).bit_count() <= tuning.EXCEPTIONS * by_chance
            ):
                return True
        return False

    def _read(self, question: int) -> tuple[_Things, _Things]:
        if question not in self._possible:
            chances = self._column(question)
            self._possible[question] = (
                _Things.where((chances < 1 - tuning.FIRM) & self._live),
                _Things.where((chances > tuning.FIRM) & self._live),
            )
        return self._possible[question]


@lru_cache(1)
def _of_pack(pack: Rows) -> _Exclusions:
    """The pack never changes, so what is read of it serves every game."""
    return _Exclusions(lambda at: decoded(pack.columns(np.array([at])))[0], np.ones(len(pack.things), bool))


class Settled:
    """The starter pack alone says what its questions settle of each other. The model says the rest."""

    def __init__(self, model: AnswerModel) -> None:
        self._model = model

    def by(self, answers: Mapping[int, Answer], question: int) -> bool:
        scopes, group = self._model.scopes, self._model.scopes.group
        if any((asked, said.leaning, question) in scopes.skips for asked, said in answers.items()):
            return True
        if group[question]:
            said = [answer.leaning for asked, answer in answers.items() if group[asked] == group[question]]
            # In a group of two, such as male and female, a no settles the other as well.
            if True in said or (False in said and np.count_nonzero(group == group[question]) == 2):
                return True
        firm = {asked: said is Answer.YES for asked, said in answers.items() if said.is_firm}
        if not scopes.may_apply(question, firm):
            return True
        # Too little is known of a sparse question to rule anything out.
        return question < self._model.width and any(
            self._exclusions(asked, question).rules_out(asked, yes, question) for asked, yes in firm.items()
        )

    def _exclusions(self, *questions: int) -> _Exclusions:
        pack = self._model.starter
        return _of_pack(pack) if pack and max(questions) < len(pack.base) else self._of_model

    @cached_property
    def _of_model(self) -> _Exclusions:
        model = self._model
        return _Exclusions(lambda at: model.columns(np.array([at]))[0], model.popularity > 0)
