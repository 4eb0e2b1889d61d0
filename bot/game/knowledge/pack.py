"""The starter pack, made ready once to lie under every tree."""

from functools import cached_property

import numpy as np

from bot.game.guessing import tuning
from bot.game.guessing.model import AnswerModel
from bot.game.knowledge.catalogue import Catalogue
from bot.game.knowledge.cells import Cells
from bot.game.transfer.snapshot import Snapshot
from bot.game.tree.grow import grow
from bot.game.tree.tree import QuestionTree
from bot.text.keys import question_key, thing_key

NOTHING = Snapshot([], [], Cells.summed([], [], [], []), np.empty(0, np.float32))


class Pack:
    def __init__(self, snapshot: Snapshot = NOTHING) -> None:
        self.things = Catalogue(thing_key)
        self.questions = Catalogue(question_key)
        for catalogue, items in ((self.things, snapshot.things), (self.questions, snapshot.questions)):
            for item in items:
                catalogue.append(item.starter or item.name, item)
        said = snapshot.cells
        self.cells = Cells(
            said.thing, said.question, said.yes * tuning.STARTER_WEIGHT, said.no * tuning.STARTER_WEIGHT
        )
        self.row_starts = np.searchsorted(said.thing, np.arange(len(self.things) + 1))
        self.popularity = snapshot.popularity
        self.model = AnswerModel.fit(self.cells, self.popularity, self.questions.live)

    @cached_property
    def tree(self) -> QuestionTree:
        """What a server plays until it has grown its own."""
        return grow(self.model)
