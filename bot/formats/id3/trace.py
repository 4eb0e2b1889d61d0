"""Every step of ID3, in the order in which the book's recursion takes them."""

from collections.abc import Iterator

import numpy as np

from bot.formats.id3.wording import bits, mixed, split_of, stated
from bot.id3.evaluate import entropy, gains_at
from bot.id3.examples import MISSING, Examples, Ints
from bot.id3.learning.gain import Splits
from bot.id3.learning.grow import LEAST_DISSENT
from bot.id3.learning.model import Growth, Method
from bot.id3.learning.prune import expected_errors, pointless, unreliable
from bot.id3.learning.tally import TOLERANCE
from bot.id3.tree import LEAF
from bot.text.wording import amount, counted, listed

# Deeper steps are not indented further, or the text would grow with the square of the depth.
MAX_INDENT = 20


def trace(examples: Examples, method: Method, growth: Growth) -> Iterator[str]:
    tree, cases, classes = growth.grown, examples.cases(), examples.target.values
    measured = {
        node: (step.splits, at) for step in growth.steps for at, node in enumerate(step.nodes.tolist())
    }
    pruned = unreliable(tree) if method.prune else np.zeros(len(tree), bool)
    needless = pointless(tree, pruned)
    stack: list[tuple[int, str, int | None, Ints]] = [(0, "All", 0, np.arange(len(examples)))]
    while stack:
        depth, heading, node, rows = stack.pop()
        indent = "    " * min(depth, MAX_INDENT)
        if node is None:
            yield indent + heading
            continue
        mix, answer = tree.mix(node), classes[tree.label[node]]
        numbers = listed([str(row + 1) for row in rows[:20].tolist()]) + (", …" if len(rows) > 20 else "")
        size = counted(tree.weight[node], "example")
        yield f"{indent}{heading}: {size} ({numbers}): {mixed(mix.items(), examples.target)}"
        indent += "  "
        if node in measured:
            yield f"{indent}Entropy {bits(entropy(mix.values()))}"
            for line in _choice(examples, method, *measured[node], int(tree.attribute[node])):
                yield indent + line
        if tree.attribute[node] == LEAF:
            yield f"{indent}Leaf {answer}: {_why_leaf(mix, method, float(tree.errors[node]))}"
            continue
        if pruned[node]:
            errors = amount(expected_errors(tree.weight[node : node + 1], tree.errors[node : node + 1])[0])
            yield f"{indent}Pruned afterwards to the leaf {answer}: expect {errors} errors, no worse."
        elif needless[node]:
            yield f"{indent}Replaced afterwards by the leaf {answer}: every branch gives that answer."
        here = cases.take(rows)
        gaps = examples.codes[tree.attribute[node], rows] == MISSING
        for condition, child in reversed(list(tree.branches(node, examples.attributes))):
            text = stated(condition, examples.attributes)
            if child is None:
                text += f": no examples. Leaf {answer}: its parent's majority{_tied(mix)}."
            stack.append((depth + 1, text, child, rows[condition.holds(here) | gaps]))


def _choice(examples: Examples, method: Method, splits: Splits, at: int, chosen: int) -> Iterator[str]:
    gains = sorted(gains_at(examples, splits, at), key=lambda each: -round(each.gain, 9))
    if not gains:
        return
    names = {attribute: split_of(examples.attributes[attribute], cut) for attribute, _, cut in gains}
    scores = {attribute: gain for attribute, gain, _ in gains}
    yield "Gains: " + listed([f"{names[a]} {bits(gain)}" for a, gain in scores.items()])
    if method.prune:
        scores = {a: gain / splits.spread[at, a] for a, gain in scores.items()}
        yield "Gain ratios: " + listed([f"{names[a]} {bits(ratio)}" for a, ratio in scores.items()])
    if chosen == LEAF:
        return
    if chosen in method.order:
        yield f"Ask {names[chosen]}: it is next in the given order."
        return
    tied = [names[a] for a in sorted(scores) if a >= chosen and abs(scores[a] - scores[chosen]) <= TOLERANCE]
    if len(tied) > 1:
        yield f"Tie between {listed(tied, 'and')}: the earlier column wins."
    best = "gain ratio among gains of at least the average" if method.prune else "gain"
    yield f"Ask {names[chosen]}: the highest {best}."


def _why_leaf(mix: dict[int, float], method: Method, errors: float) -> str:
    if len(mix) == 1:
        return "all its examples agree."
    if errors < LEAST_DISSENT:
        return "only a small part of an example disagrees."
    cause = "no split is reliable enough" if method.prune else "no attribute tells its examples apart"
    return f"{cause}, so it takes the majority{_tied(mix)}."


def _tied(mix: dict[int, float]) -> str:
    tied = sum(weight >= max(mix.values()) - TOLERANCE for weight in mix.values()) > 1
    return " (a tie, which goes to the class seen first)" if tied else ""
