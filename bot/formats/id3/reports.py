"""What is said about tables, trees and tests, as lines of plain text."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bot.formats.id3.arithmetic import worked_entropy, worked_gains
from bot.formats.id3.training_table import Table
from bot.formats.id3.wording import all_of, bits, mixed, split_of, stated
from bot.id3.conditions import Condition, case_of
from bot.id3.evaluate import Point, entropy, root_gains
from bot.id3.examples import MISSING, Examples, Ints
from bot.id3.incremental import Revision, Term
from bot.id3.learning.model import Model
from bot.id3.overfitting import Fit
from bot.id3.using.consult import Classification
from bot.id3.using.flip import Flip
from bot.text.wording import aligned, amount, counted, listed

# With more classes a confusion matrix is too wide to read, and its largest cells are listed.
MATRIX_CLASSES = 20
# In a longer table, incremental induction passes over the examples that change nothing.
EVERY_EXAMPLE_UP_TO = 50
# A longer hypothesis is written out at the end, and not at every step.
TERMS_AT_EACH_STEP = 12


def table_report(table: Table) -> list[str]:
    """How the table was understood. What the user may want to overrule comes first."""
    examples = table.examples
    classes = mixed(enumerate(np.bincount(examples.labels).tolist()), examples.target)
    lines = [f"{counted(len(examples), 'example')} of {examples.target.name}: {classes}."]
    for numeric, kind in ((False, "Categories"), (True, "Measurements, split by thresholds")):
        if names := [attribute.name for attribute in examples.attributes if attribute.numeric == numeric]:
            lines.append(f"{kind}: {listed(names)}.")
    if gaps := int((examples.codes == MISSING).sum()):
        lines.append(f"{counted(gaps, 'value is', 'values are')} missing.")
    return [*table.notes, *lines]


def summary(model: Model) -> str:
    shapes = np.array([tree.shape(model.attributes) for tree in model.trees])
    questions, leaves, depth = shapes.mean(axis=0).round().tolist()
    size = f"{counted(questions + leaves, 'node')}, {counted(leaves, 'leaf', 'leaves')}, depth {depth:.0f}"
    source = f"for {model.target.name} from {counted(round(model.trees[0].weight[0]), 'example')}"
    if model.method.forest:
        return f"Forest of {counted(len(model.trees), 'tree')} {source}: on average {size}"
    return f"{'Pruned tree' if model.method.prune else 'Tree'} {source}: {size}"


class GainsReport(NamedTuple):
    table: list[str]
    # Each is what is worked out, and its arithmetic.
    worked: list[tuple[str, str]]


HOW_GAIN_IS_WORKED = "Gain = entropy − [for each branch, its share of the examples · its entropy]"


def gains_report(examples: Examples) -> GainsReport:
    gains, counts = root_gains(examples), np.bincount(examples.labels).tolist()
    rows = [(split_of(examples.attributes[at], cut), bits(gain)) for at, gain, cut in gains]
    table = [f"Entropy: {bits(entropy(counts))} bits", *aligned([("Attribute", "Gain"), *rows])]
    whole = f"Entropy ({mixed(enumerate(counts), examples.target)})", worked_entropy(counts)
    return GainsReport(table, [whole, *worked_gains(examples, np.arange(len(examples)), gains)])


def score_report(actual: Ints, predicted: Ints, classes: Sequence[str]) -> list[str]:
    right = int((actual == predicted).sum())
    lines = [f"Accuracy: {right / len(actual):.1%} ({right:,} of {len(actual):,})"]
    cells = Counter(zip(actual.tolist(), predicted.tolist(), strict=True))
    if len(classes) > MATRIX_CLASSES:
        mistakes = [(pair, count) for pair, count in cells.most_common() if pair[0] != pair[1]]
        rows = [(f"{classes[a]} → {classes[p]}", f"{count:,}") for (a, p), count in mistakes[:MATRIX_CLASSES]]
        heading = ("Commonest mistakes (actual → predicted)", "")
        return [*lines, "", *aligned([heading, *rows])] if rows else lines
    matrix = [[name, *(f"{cells[a, p]:,}" for p in range(len(classes)))] for a, name in enumerate(classes)]
    return [*lines, "", *aligned([["actual \\ predicted", *classes], *matrix])]


def curve_report(points: Iterable[Point]) -> list[str]:
    rows = [(f"{size:,}", f"{accuracy:.1%}", f"±{deviation:.1%}") for size, accuracy, deviation in points]
    return aligned([("Examples", "Accuracy", "Spread"), *rows])


def overfitting_report(fits: Iterable[Fit], pruned: Fit) -> list[str]:
    named = [*((f"{fit.depth}", fit) for fit in fits), ("Pruned", pruned)]
    rows = [(name, f"{fit.leaves:,.0f}", f"{fit.training:.1%}", f"{fit.test:.1%}") for name, fit in named]
    return aligned([("Depth", "Leaves", "Train", "Test"), *rows])


def path_report(model: Model, verdict: Classification, facts: Sequence[Condition]) -> list[str]:
    """The steps to a single tree's verdict."""
    case = case_of(facts, len(model.attributes))
    return [
        stated(step, model.attributes) + ("" if step.holds(case)[0] else " (supposed, as it is not known)")
        for step in verdict.path
    ]


def grounds_report(model: Model, verdict: Classification, on_a_tie: str | None = None) -> list[str]:
    """The examples or the votes behind a verdict, and how a tie among them was broken."""
    classes, support = model.target.values, verdict.support
    ranked = [label for label in np.argsort(-support, kind="stable").tolist() if support[label] > 0]
    if model.method.forest:
        votes = mixed(((label, support[label]) for label in ranked), model.target)
        lines = [f"Vote of {counted(len(model.trees), 'tree')}: {votes}."]
        if silent := len(model.trees) - support.sum():
            lines.append(f"The other {amount(silent)} would need more answers, but cannot change the result.")
    else:
        mix = model.trees[0].mix(verdict.node)
        behind, split = counted(sum(mix.values()), "example"), mixed(mix.items(), model.target)
        if verdict.uncovered:
            lines = [f"No example covers this. It follows the {behind} one step back: {split}."]
        else:
            lines = [f"Based on {behind}." if len(mix) == 1 else f"Based on {behind}: {split}."]
    if verdict.blended:
        shares = listed([f"{classes[c]} {support[c]:.0%}" for c in ranked], most=5)
        rest = "" if support.sum() > 0.995 else " The rest could not change the result."
        lines.append(f"Over all the branches that are possible: {shares}.{rest}")
    if np.isclose(support, support[verdict.label], rtol=0).sum() > 1:
        lines.append(
            on_a_tie or f"A tie goes to the class that training met first: {classes[verdict.label]}."
        )
    return lines


def flip_report(model: Model, flip: Flip | None, outcomes: Sequence[str]) -> str:
    if flip is None and model.method.forest:
        return "No small change was found that flips it."
    if flip is None:
        return "No change would flip it."
    changes = all_of(flip.changes, model.attributes, " and ")
    start = "Smallest change" if flip.smallest else "Smallest change found"
    return f"{start}: with {changes}, it would be {outcomes[flip.label]}."


def incremental_report(examples: Examples, positive: int, revisions: Iterable[Revision]) -> Iterator[str]:
    goal = f"{examples.target.name} = {examples.target.values[positive]}"
    said = {
        "fits": "fits.",
        "generalised": "a missed positive, so generalise.",
        "specialised": "a false positive, so specialise.",
    }

    def written(hypothesis: Sequence[Term], joint: str) -> str:
        terms = (f"({all_of(term, examples.attributes)})" if term else "always" for term in hypothesis)
        return joint.join(terms) or "never"

    yield f"Learning when {goal}. The first hypothesis is: never."
    hypothesis: Sequence[Term] = ()
    aside = 0
    for example, event, hypothesis, rival in revisions:
        start = f"Example {example + 1} ({examples.target.values[examples.labels[example]]})"
        if event == "contradiction":
            aside += 1
            yield f"{start}: contradicts example {rival + 1}, which has the same values. It is set aside."
        elif event != "fits" or len(examples) <= EVERY_EXAMPLE_UP_TO:
            yield f"{start}: {said[event]}"
        if event in ("generalised", "specialised"):
            short = len(hypothesis) <= TERMS_AT_EACH_STEP
            yield f"    {written(hypothesis, ' OR ') if short else f'an OR of {len(hypothesis)} ANDs'}"
    yield f"\n{goal} if\n       " + written(hypothesis, "\n    OR ")
    others = f", and not the {aside:,} that contradicted them" if aside else ""
    yield f"This fits {'' if aside else 'all '}{counted(len(examples) - aside, 'example')}{others}."
