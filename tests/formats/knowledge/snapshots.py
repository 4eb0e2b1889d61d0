"""Bundles to write out, and ways to compare what comes back."""

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st

from bot.formats.knowledge.read_write import read_knowledge
from bot.game.knowledge.cells import Cells
from bot.game.transfer.snapshot import FileItem, Snapshot
from bot.game.tree.tree import NONE, QuestionTree
from bot.text.clean import plain
from bot.text.keys import question_key, thing_key
from bot.text.screening import has_link

seeded = settings(derandomize=True, deadline=None, max_examples=50, database=None)

PETS = "Q:Is it alive?\nQ:Does it bark?\nA:dog\nA:cat\nA:car\n"
AWKWARD = [
    "=1+1",
    "'=1",
    "-5",
    "@home",
    "<b>",
    'a" -> b',
    "c:\\new",
    "寿司",
    "🦆",
    "dog",
    "THE END.",
    "“x”",
    "&amp;",
    "it''s",
    "Q: why",
    "A:",
    "# 1",
    "Note: x",
    "a;b;c",
    "thing",
]


def bundle_of(text):
    return read_knowledge(text.encode()).snapshot


def chain_of(depth):
    return bundle_of("".join(f"Q:Is it number {n}?\nA:Number {n}\n" for n in range(depth)) + "A:zero\n")


def names(items):
    return [item.name for item in items]


def answers(snapshot):
    cells = snapshot.cells
    return {
        (snapshot.things[thing].name, snapshot.questions[question].name): (yes, no)
        for thing, question, yes, no in zip(cells.thing, cells.question, cells.yes, cells.no, strict=True)
    }


def _items(key):
    letters = st.characters(codec="utf-8") | st.sampled_from("ab ,;\"'=&")
    texts = (st.sampled_from(AWKWARD) | st.text(letters, min_size=1, max_size=8)).map(plain)
    usable = texts.filter(lambda text: key(text) and not has_link(text))
    some = st.lists(usable, max_size=1).map(tuple)
    item = st.builds(
        FileItem,
        usable,
        some,
        st.none() | usable,
        starter_names=some,
        merged=some,
        scope=st.lists(st.tuples(st.tuples(usable, st.booleans())), max_size=2).map(tuple),
    )
    return st.lists(item, max_size=5, unique_by=lambda item: key(item.name))


@st.composite
def snapshots(draw):
    things, questions = draw(_items(thing_key)), draw(_items(question_key))
    weights = st.floats(2**-20, 2**20, width=32)
    pairs = [(t, q) for t in range(len(things)) for q in range(len(questions)) if draw(st.booleans())]
    thing, question = np.array(pairs, np.int32).reshape(-1, 2).T
    said = [draw(st.permutations([draw(weights), draw(weights | st.just(0))])) for _ in pairs]
    cells = Cells.summed(thing, question, *np.array(said).reshape(-1, 2).T)
    nodes = [(NONE, NONE, NONE)]
    for _ in range(draw(st.integers(0, 5 if questions else 0))):
        split = draw(st.sampled_from([at for at, node in enumerate(nodes) if node[0] == NONE]))
        nodes[split] = (draw(st.integers(0, len(questions) - 1)), len(nodes), len(nodes) + 1)
        nodes += [(NONE, NONE, NONE)] * 2
    leaves = st.sampled_from([at for at, node in enumerate(nodes) if node[0] == NONE])
    tree = QuestionTree(*np.array(nodes, np.int32).T, np.array([draw(leaves) for _ in things], np.int32))
    popularity = np.array([draw(weights) for _ in things], np.float32)
    removed = st.lists(st.sampled_from(AWKWARD), max_size=2).map(tuple)
    return Snapshot(things, questions, cells, popularity, tree, draw(removed), draw(removed))
