"""The starter pack in memory. There is one copy, and every server's knowledge starts from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from bot.game.guessing import tuning
from bot.game.guessing.matrix import CHANCES, Codes, Indices, encoded
from bot.game.guessing.model import AnswerModel
from bot.game.guessing.scopes import Clause, Scope, Scopes, Skip
from bot.game.knowledge.catalogue import StarterCatalogue
from bot.game.knowledge.cells import Cells, Floats
from bot.game.transfer.snapshot import Item
from bot.game.tree.grow import grow
from bot.game.tree.tree import QuestionTree
from bot.text.keys import question_key, thing_key

# After the five answers, which are 0 to 4 quarters of a yes: a cell outside its question's scope.
NOT_APPLICABLE = 5


@dataclass(frozen=True, eq=False)
class PackContents:
    """All that is stored of a compiled pack."""

    things: Sequence[Item] = ()
    questions: Sequence[Item] = ()
    # (things,)
    popularity: Floats = field(default_factory=lambda: np.empty(0, np.float32))
    # (things, questions): the chance of yes, from `starter_codes`.
    codes: Codes = field(default_factory=lambda: np.empty((0, 0), np.uint8))
    # (questions,): the mean chance.
    base: Floats = field(default_factory=lambda: np.empty(0, np.float32))
    scopes: Sequence[Scope] = ()
    # Questions that exclude each other.
    groups: Sequence[Sequence[int]] = ()
    # Questions that an answer makes needless to a player's ear, though a few things differ on them.
    skips: frozenset[Skip] = frozenset()
    # The obvious questions, which players expect early.
    early: Sequence[int] = ()
    # The answers that each theme takes as given.
    themes: Mapping[str, Clause] = field(default_factory=dict)
    # The names and the tags that format 1 used as refs.
    released_things: frozenset[str] = frozenset()
    released_questions: frozenset[str] = frozenset()
    tree: QuestionTree | None = None


class Pack:
    def __init__(self, contents: PackContents | None = None) -> None:
        """Grows the tree if the contents have none, which takes seconds."""
        self.contents = contents = contents or PackContents()
        self.things = StarterCatalogue(thing_key, contents.things, contents.released_things)
        self.questions = StarterCatalogue(question_key, contents.questions, contents.released_questions)
        self.popularity, self.themes = contents.popularity, contents.themes
        self.scopes = self.scopes_with(contents.scopes)
        self.model = AnswerModel.of_pack(contents.codes, contents.base, self.popularity, self.scopes)
        self.rows = self.model.starter
        # What a server plays until it has grown its own.
        self.tree = contents.tree or grow(self.model)

    def scopes_with(self, by_question: Sequence[Scope]) -> Scopes:
        """These scopes, with the pack's exclusive groups, early questions and skips."""
        return Scopes(by_question, self.contents.groups, self.contents.early, self.contents.skips)

    def quarters(self, things: Indices) -> NDArray[np.uint8]:
        """(these things, questions): the answers as they were written, or NOT_APPLICABLE."""
        chances = np.array(tuning.STARTER_CHANCES)
        answer_of = np.searchsorted((chances[1:] + chances[:-1]) / 2, CHANCES).astype(np.uint8)
        answer_of[: _not_applicable_code() + 1] = NOT_APPLICABLE
        return answer_of.take(self.contents.codes[things])

    def cells(self, things: Indices) -> Cells:
        """The cells of these things, which come in rising order, that apply."""
        quarters = self.quarters(things)
        row, question = np.nonzero(quarters != NOT_APPLICABLE)
        yes = quarters[row, question] * np.float32(tuning.STARTER_WEIGHT / 4)
        return Cells(
            things[row].astype(np.int32), question.astype(np.int32), yes, tuning.STARTER_WEIGHT - yes
        )


def starter_codes(
    quarters: NDArray[np.uint8], hard: Sequence[int] = (), early: Sequence[int] = ()
) -> tuple[Codes, Floats]:
    """From the written answers (things, questions), each cell's chance and each question's mean chance.

    `hard` are the questions that casual players often get wrong, and `early` the obvious ones.
    `Pack.quarters` reads the answers back
    from the chances, so that only one table is kept.
    """
    # (answers, questions)
    counts = np.array([np.count_nonzero(quarters == answer, axis=0) for answer in range(NOT_APPLICABLE + 1)])
    usual = np.arange(5) / 4 @ counts[:5] / np.maximum(counts[:5].sum(0), 1)
    chances = np.repeat(np.array([*tuning.STARTER_CHANCES, 0])[:, None], len(usual), 1)
    chances[0] += tuning.STARTER_MIX_UP * usual
    chances[4] -= tuning.STARTER_MIX_UP * (1 - usual) / 4
    chances[0, [*early]] = tuning.OBVIOUS_NO_CHANCE
    chances[0, [*hard]], chances[4, [*hard]] = tuning.HARD_CHANCES
    code_of = np.maximum(encoded(chances), _not_applicable_code() + 1)
    code_of[NOT_APPLICABLE] = _not_applicable_code()
    base = (CHANCES.take(code_of) * counts).sum(0) / max(len(quarters), 1)
    return code_of[quarters, np.arange(len(usual))], base.astype(np.float32)


def _not_applicable_code() -> int:
    return int(encoded(np.array([tuning.NOT_APPLICABLE_CHANCE]))[0])
