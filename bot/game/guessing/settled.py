"""Whether an earlier answer has settled a question: nothing that is not alive has fur.

Asking anyway would check for a wrong answer, but looks as if the bot had not listened.
"""

from collections.abc import Iterable, Mapping

import numpy as np

from bot.game.guessing import tuning
from bot.game.guessing.model import AnswerModel
from bot.game.knowledge.cells import Bools, Floats
from bot.game.play.answers import Answer


class Settled:
    """Sets of things are held as the bits of an int, so that counting what two share takes a microsecond."""

    def __init__(self, model: AnswerModel) -> None:
        self._model = model
        self._live = np.packbits(model.popularity > 0)
        self._count = int(np.bitwise_count(self._live).sum())
        # By question: the things that may say no, and those that may say yes.
        self._possible: dict[int, tuple[int, int]] = {}
        self._pairs: dict[tuple[int, bool, int], bool] = {}

    def note(self, questions: Iterable[int], chances: Floats) -> None:
        """Take these questions' columns (questions, things), which are otherwise read when needed."""
        possible = zip(self._sets(chances < 1 - tuning.FIRM), self._sets(chances > tuning.FIRM), strict=True)
        self._possible.update(zip(questions, possible, strict=True))

    def by(self, answers: Mapping[int, Answer], question: int) -> bool:
        group = self._model.scopes.group
        said = [answer.leaning for asked, answer in answers.items() if group[asked] == group[question] != 0]
        # In a group of two, such as male and female, a no settles the other as well.
        if True in said or (False in said and np.count_nonzero(group == group[question]) == 2):
            return True
        # Too little is known of a sparse question to rule anything out.
        if question >= self._model.width:
            return False
        firm = {
            asked: said is Answer.YES for asked, said in answers.items() if said in (Answer.YES, Answer.NO)
        }
        self._read([question, *firm])
        return any(self._rules_out(asked, yes, question) for asked, yes in firm.items())

    def _rules_out(self, asked: int, yes: bool, question: int) -> bool:
        """Whether an answer to `question` is all but absent among the things that gave the earlier one."""
        if (key := (asked, yes, question)) not in self._pairs:
            allowed = self._possible[asked][yes]
            self._pairs[key] = any(
                (by_chance := allowed.bit_count() * possible.bit_count() / self._count)
                >= tuning.NO_COINCIDENCE
                and (allowed & possible).bit_count() <= tuning.EXCEPTIONS * by_chance
                for possible in self._possible[question]
            )
        return self._pairs[key]

    def _read(self, questions: list[int]) -> None:
        if missing := [question for question in questions if question not in self._possible]:
            self.note(missing, self._model.columns(np.array(missing)))

    def _sets(self, things: Bools) -> list[int]:
        """The live things in each row."""
        return [int.from_bytes(row.tobytes()) for row in np.packbits(things, 1) & self._live]
