"""The starter pack, made ready once to lie under every tree."""

from functools import cached_property

import numpy as np

from bot.game.bundle import Bundle
from bot.game.catalogue import Catalogue
from bot.game.cells import Cells
from bot.game.growth import grow
from bot.game.names import question_key, thing_key
from bot.game.odds import STARTER_WEIGHT, Odds
from bot.game.tree import Tree

NOTHING = Bundle([], [], Cells.summed([], [], [], []), np.empty(0, np.float32))


class Pack:
    def __init__(self, bundle: Bundle = NOTHING) -> None:
        self.things = Catalogue(thing_key)
        self.questions = Catalogue(question_key)
        for catalogue, items in ((self.things, bundle.things), (self.questions, bundle.questions)):
            for item in items:
                catalogue.append(item.starter or item.name, item)
        said = bundle.cells
        self.cells = Cells(said.thing, said.question, said.yes * STARTER_WEIGHT, said.no * STARTER_WEIGHT)
        self.row_starts = np.searchsorted(said.thing, np.arange(len(self.things) + 1))
        self.popularity = bundle.popularity
        self.odds = Odds.fit(self.cells, self.popularity, self.questions.live)

    @cached_property
    def tree(self) -> Tree:
        """What a server plays until it has grown its own."""
        return grow(self.odds)
