"""Every step of ID3, in the order in which the book's recursion takes them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bot.formats.id3.arithmetic import worked_gains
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


class TraceStep(NamedTuple):
    """What ID3 does at one node, or at a branch that no example took."""

    # The conditions that lead to its parent.
    way: tuple[str, ...]
    depth: int
    heading: str
    lines: list[str]


def trace(examples: Examples, method: Method, growth: Growth) -> Iterator[str]:
    for _, depth, heading, lines in trace_steps(examples, method, growth):
        indent = "    " * min(depth, MAX_INDENT)
        yield indent + heading
        yield from (f"{indent}  {line}" for line in lines)


def trace_steps(examples: Examples, method: Method, growth: Growth) -> Iterator[TraceStep]:
    tree, cases, classes = growth.grown, examples.cases(), examples.target.values
    measured = {
        node: (step.splits, at) for step in growth.steps for at, node in enumerate(step.nodes.tolist())
    }
    pruned = unreliable(tree) if method.prune else np.zeros(len(tree), bool)
    needless = pointless(tree, pruned)
    stack: list[tuple[tuple[str, ...], int | None, Ints]] = [(("All",), 0, np.arange(len(examples)))]
    while stack:
        path, node, rows = stack.pop()
        way, depth = path[1:-1], len(path) - 1
        if node is None:
            yield TraceStep(way, depth, path[-1], [])
            continue
        mix, answer, lines = tree.mix(node), classes[tree.label[node]], []
        numbers = listed([str(row + 1) for row in rows[:20].tolist()]) + (", …" if len(rows) > 20 else "")
        size = counted(tree.weight[node], "example")
        if node in measured:
            # Parts of examples, and C4.5's corrections, would make the sums too long to follow.
            whole = rows if tree.weight[node] == len(rows) and not method.prune else None
            lines.append(f"Entropy {bits(entropy(mix.values()))}")
            lines += _choice(examples, method, *measured[node], int(tree.attribute[node]), whole)
        if tree.attribute[node] == LEAF:
            lines.append(f"Leaf {answer}: {_why_leaf(mix, method, float(tree.errors[node]))}")
        elif pruned[node]:
            errors = amount(expected_errors(tree.weight[node : node + 1], tree.errors[node : node + 1])[0])
            lines.append(f"Pruned afterwards to the leaf {answer}: expect {errors} errors, no worse.")
        elif needless[node]:
            lines.append(f"Replaced afterwards by the leaf {answer}: every branch gives that answer.")
        yield TraceStep(
            way, depth, f"{path[-1]}: {size} ({numbers}): {mixed(mix.items(), examples.target)}", lines
        )
        if tree.attribute[node] == LEAF:
            continue
        here = cases.take(rows)
        gaps = examples.codes[tree.attribute[node], rows] == MISSING
        for condition, child in reversed(list(tree.branches(node, examples.attributes))):
            text = stated(condition, examples.attributes)
            if child is None:
                text += f": no examples. Leaf {answer}: its parent's majority{_tied(mix)}."
            stack.append(((*path, text), child, rows[condition.holds(here) | gaps]))


def _choice(
    examples: Examples, method: Method, splits: Splits, at: int, chosen: int, rows: Ints | None
) -> Iterator[str]:
    """The gains' arithmetic is shown if the node's rows are given."""
    gains = sorted(gains_at(examples, splits, at), key=lambda each: -round(each.gain, 9))
    if not gains:
        return
    names = {attribute: split_of(examples.attributes[attribute], cut) for attribute, _, cut in gains}
    scores = {attribute: gain for attribute, gain, _ in gains}
    yield "Gains: " + listed([f"{names[a]} {bits(gain)}" for a, gain in scores.items()])
    if rows is not None:
        yield from (f"  {split}: {sums}" for split, sums in worked_gains(examples, rows, gains))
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
