"""Small worlds and a player, for the engine's tests."""

import numpy as np
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from bot.game.guessing.model import AnswerModel
from bot.game.guessing.scopes import EVERYTHING
from bot.game.knowledge.cells import Cells
from bot.game.knowledge.pack import Pack, PackContents, starter_codes
from bot.game.play.answers import Answer, Asked, Missed
from bot.game.play.rules import Ask, Guess, next_move
from bot.game.transfer.snapshot import Item

BLANK = np.nan
# Any table of up to 12 things by 6 questions, with none of either included.
TABLES = arrays(
    float,
    st.tuples(st.integers(0, 12), st.integers(0, 6)),
    elements=st.sampled_from([0, 0.25, 0.5, 1, BLANK]),
)


def cells_of(table, weight=1, things=None):
    table = np.array(table, float)
    row, question = np.nonzero(~np.isnan(table))
    share = table[row, question]
    thing = row if things is None else np.array(things)[row]
    return Cells.summed(thing, question, share * weight, (1 - share) * weight)


def fitted(table, weight=1, popularity=None, askable=None):
    things, questions = np.shape(table)
    return AnswerModel.fit(
        cells_of(table, weight),
        np.array(np.ones(things) if popularity is None else popularity, np.float32),
        np.array(np.ones(questions) if askable is None else askable, bool),
    )


def pack_of(table, popularity=None, scopes=None, names=None, questions=None, **more):
    """A cell of NOT_APPLICABLE / 4 is outside its scope."""
    table = np.array(table)
    things = [Item(name, (), name) for name in names or (f"thing {n}" for n in range(len(table)))]
    asked = [
        Item(text, (), f"tag{n}")
        for n, text in enumerate(questions or (f"Is it {n}?" for n in range(table.shape[1])))
    ]
    popularity = np.array(np.ones(len(table)) if popularity is None else popularity, np.float32)
    codes = starter_codes((table * 4).astype(np.uint8))
    return Pack(PackContents(things, asked, popularity, *codes, scopes or [EVERYTHING] * len(asked), **more))


def world(things, questions, seed=0):
    return (np.random.default_rng(seed).random((things, questions)) < 0.4).astype(float)


def chances(model):
    return model.columns(np.arange(len(model.askable))).T


def play(model, tree, thing, row):
    """Whether the bot won, and the transcript before its winning guess or its giving up."""
    transcript = []
    while move := next_move(model, tree, transcript):
        if isinstance(move, Guess) and move.thing == thing:
            return True, transcript
        if isinstance(move, Ask):
            transcript.append(Asked(move.question, Answer(np.nan_to_num(row[move.question], nan=0.5))))
        else:
            transcript.append(Missed(move.thing))
    return False, transcript


def answers_in(transcript):
    asked = [step for step in transcript if isinstance(step, Asked)]
    return {step.question: step.answer for step in asked if step.answer is not Answer.MAYBE}


def depth_of(tree, thing):
    node, depth = tree.leaf[thing], 0
    while node:
        node, depth = np.flatnonzero((tree.yes == node) | (tree.no == node))[0], depth + 1
    return depth
