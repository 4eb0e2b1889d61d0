"""Small tables for the tests of ID3."""

import numpy as np
from hypothesis import strategies as st

from bot.formats.id3.training_table import Reading, read_examples
from bot.id3.examples import MISSING, Attribute, Examples
from bot.id3.learning.model import Method, learn
from bot.id3.using.classify import predict
from bot.services.id3.jobs import shipped

# Quinlan's table, from "Induction of Decision Trees" (1986).
TENNIS = """Outlook Temperature Humidity Wind Play
Sunny Hot High Weak No / Sunny Hot High Strong No / Overcast Hot High Weak Yes / Rain Mild High Weak Yes
Rain Cool Normal Weak Yes / Rain Cool Normal Strong No / Overcast Cool Normal Strong Yes
Sunny Mild High Weak No / Sunny Cool Normal Weak Yes / Rain Mild Normal Weak Yes
Sunny Mild Normal Strong Yes / Overcast Mild High Strong Yes / Overcast Hot Normal Weak Yes
Rain Mild High Strong No"""


def csv(text):
    """Cells are separated by spaces, and rows by line ends or slashes."""
    return "\n".join(",".join(row.split()) for row in text.replace(" / ", "\n").splitlines()).encode()


def table(text):
    return read_examples(csv(text) if " " in text else shipped(text), Reading()).examples


def learned(text, **method):
    return learn(table(text), Method(**method))


def accuracy(model, examples):
    return np.mean(predict(model, examples.cases()) == examples.labels)


def nested(model, node=0):
    """A leaf's class, or its attribute and what each branch leads to."""
    tree = model.trees[0]
    answer = model.target.values[tree.label[node]]
    branches = {
        model.attributes[c.attribute].values[c.value] if np.isnan(tree.cut[node]) else c[1:]: (
            answer if child is None else nested(model, child)
        )
        for c, child in tree.branches(node, model.attributes)
    }
    return (model.attributes[tree.attribute[node]].name, branches) if branches else answer


def noisy(rows, noise, seed):
    """Draws of the restaurant's scenarios, with this share of the classes flipped."""
    random = np.random.default_rng(seed)
    examples = table("restaurant-all").take(random.integers(9216, size=rows))
    examples.labels[random.random(rows) < noise] ^= 1
    return examples


@st.composite
def random_examples(draw, gaps=False, classes=3):
    random = np.random.default_rng(draw(st.integers(0, 10**6)))
    rows, widths = draw(st.integers(1, 40)), draw(st.lists(st.integers(1, 6), min_size=1, max_size=4))
    scales = {at: np.arange(width) * 1.5 for at, width in enumerate(widths) if draw(st.booleans())}
    attributes = tuple(
        Attribute(f"a{at}", () if at in scales else tuple("uvwxyz"[:width]))
        for at, width in enumerate(widths)
    )
    codes = np.array([random.integers(width, size=rows) for width in widths])
    if gaps:
        codes[random.random(codes.shape) < 0.2] = MISSING
    target = Attribute("class", tuple("ABCD"[:classes]))
    return Examples(attributes, target, codes, random.integers(classes, size=rows), scales)
