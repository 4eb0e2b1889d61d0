"""A few things with firm answers, and the questions to ask of them."""

import numpy as np

from bot.formats.knowledge.log_codec import write_change
from bot.game.knowledge.changes import VOTE, Change, Edit
from storage.log.entries import NewEntry

THINGS = ["a penguin", "a toaster", "a volcano", "a trumpet"]
TRAITS = """alive heavy round noisy sticky edible furry shiny hollow fragile ancient purple frozen magnetic
    spiky tasty wooden cheap quick sleepy salty"""
QUESTIONS = [f"Is it {trait}?" for trait in TRAITS.split()]


async def teach_world(app, owner):
    edits = [Edit("thing", "add", name, [name]) for name in THINGS]
    edits += [Edit("question", "add", text, [text]) for text in QUESTIONS]
    # Nothing is known about the last question.
    cells = np.ndindex(len(THINGS), len(QUESTIONS) - 1)
    votes = [(thing, at, yes := (thing >> at % 2) % 2, 1 - yes) for thing, at in cells]
    change = Change(edits, THINGS, QUESTIONS, np.array(votes, VOTE))
    await app.store.add(owner, None, 0, NewEntry("import", "a small world", *write_change(change)))
    await app.store.regrown()
