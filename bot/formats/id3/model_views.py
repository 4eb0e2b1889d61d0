"""A learned tree as a diagram, as if-then rules and as JSON."""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from itertools import count
from typing import Any

from bot.formats.drawing.diagram import Box, Diagram
from bot.formats.id3.values import value_key
from bot.formats.id3.wording import all_of, branch_of, mixed
from bot.id3.conditions import Condition, merged
from bot.id3.learning.model import Model
from bot.id3.tree import LEAF, Tree
from bot.resources.examples import TRUE_TREE, YES_NO, Node
from bot.text.wording import amount, counted
from bot.text.yes_no import yes_or_no

FORMAT = 1
# A node with more branches than this that no example took shows them as one.
EMPTY_BRANCHES = 3
# A question's examples are given by class if that fits in so many characters, and else in all.
LONGEST_NOTE = 22

_JSON_SIGNS = {"=": "is", "≠": "is_not", "≤": "at_most", ">": "above"}


def _walk(model: Model, tree: Tree, depth: float = math.inf) -> Iterator[tuple[int, list[Condition], int]]:
    """In pre-order: a node, its path, and 0. Branches that no example took have no node, so they come as
    their parent, their path, and how many of them this entry stands for.
    """
    untaken = tree.empty_branches(model.attributes).tolist()
    stack: list[tuple[int, list[Condition], int]] = [(0, [], 0)]
    while stack:
        yield (entry := stack.pop())
        node, path, empty = entry
        if empty or len(path) >= depth:
            continue
        if as_one := untaken[node] > EMPTY_BRANCHES:
            stack.append((node, [*path, tree.condition(node, 0, model.attributes)], untaken[node]))
        for condition, child in reversed(list(tree.branches(node, model.attributes, empty=not as_one))):
            stack.append((node, [*path, condition], 1) if child is None else (child, [*path, condition], 0))


def _behind(tree: Tree, node: int, empty: int) -> str:
    if empty:
        return "no examples"
    weight, errors = tree.weight[node], tree.errors[node]
    return (f"{amount(weight - errors)} of " if errors else "") + counted(weight, "example")


def _colours(classes: Sequence[str]) -> list[int]:
    """By class. Yes and no have the first two, whichever of them the table starts with."""
    truths = [yes_or_no([key]).get(key) for key in map(value_key, classes)]
    if truths.count(True) > 1 or truths.count(False) > 1 or truths.count(None) == len(classes):
        return list(range(len(classes)))
    others = count(2)
    return [next(others) if truth is None else int(not truth) for truth in truths]


def diagram_of(model: Model, tree: Tree, title: str, remark: str, depth: int) -> Diagram:
    """Down to this depth, so that the top of a huge tree is as quick to show as a small one."""
    colours = _colours(model.target.values)
    boxes, leaves = [], tree.leaves(model.attributes).tolist()
    for node, path, empty in _walk(model, tree, depth):
        branch = "any other" if empty > 1 else branch_of(path[-1], model.attributes) if path else ""
        if empty or tree.attribute[node] == LEAF:
            label = int(tree.label[node])
            text, note = model.target.values[label], _behind(tree, node, empty)
            boxes.append(Box(len(path), branch, text, note, colours[label], count=max(empty, 1)))
        else:
            note = mixed(tree.mix(node).items(), model.target)
            note = note if len(note) <= LONGEST_NOTE else counted(tree.weight[node], "example")
            text = f"{model.attributes[tree.attribute[node]].name.rstrip('?')}?"
            boxes.append(Box(len(path), branch, text, note, count=leaves[node], folded=len(path) == depth))
    return Diagram(title, boxes, remarks=(remark,), whole_depth=len(tree.levels()) - 1)


def beside_true_tree(learned: Diagram) -> Diagram:
    """Two trees in one diagram: the learned one, and the one that classed the restaurant's scenarios."""

    def boxes(node: Node, depth: int, branch: str) -> Iterator[Box]:
        if isinstance(node, str):
            yield Box(depth, branch, node, group=YES_NO.index(node))
            return
        yield Box(depth, branch, f"{node[0]}?")
        for value, child in node[1].items():
            yield from boxes(child, depth + 1, value)

    root, *rest = learned.boxes
    true = list(boxes(TRUE_TREE, 0, "The book's true tree"))
    depth = max(learned.whole_depth, *(box.depth for box in true))
    return replace(learned, boxes=[replace(root, branch="Learned"), *rest, *true], whole_depth=depth)


def write_rules(model: Model, tree: Tree) -> bytes:
    lines = []
    for node, path, empty in _walk(model, tree):
        if empty or tree.attribute[node] == LEAF:
            tests = [all_of(merged(path[:-1] if empty > 1 else path), model.attributes)]
            tests += [f"{model.attributes[path[-1].attribute].name} is any other"] if empty > 1 else []
            premise = f"IF {' AND '.join(filter(None, tests))} THEN" if path else "ALWAYS"
            outcome = f"{model.target.name} = {model.target.values[tree.label[node]]}"
            lines.append(f"{premise} {outcome} ({_behind(tree, node, empty)})\n")
    return "".join(lines).encode()


def write_model_json(model: Model, name: str) -> bytes:
    """Nodes are listed, one a line, and not nested, as trees can be deeper than JSON readers allow."""
    encode = json.JSONEncoder(ensure_ascii=False).encode
    head = {
        "format": FORMAT,
        "name": name,
        "target": model.target.name,
        "classes": model.target.values,
        "attributes": [
            {"name": a.name, "values": a.values or None} | ({"unit": a.unit} if a.unit else {})
            for a in model.attributes
        ],
        "method": asdict(model.method) | {"order": [model.attributes[at].name for at in model.method.order]},
    }
    trees = (",\n".join(encode(_node(model, tree, at)) for at in range(len(tree))) for tree in model.trees)
    parts = [f"{encode(key)}: {encode(value)}" for key, value in head.items()]
    parts.append('"trees": [\n' + ",\n".join(f"[\n{nodes}\n]" for nodes in trees) + "\n]")
    return ("{\n" + ",\n".join(parts) + "\n}\n").encode()


def _node(model: Model, tree: Tree, node: int) -> dict[str, Any]:
    classes = model.target.values
    examples = {classes[c]: int(w) if w.is_integer() else round(w, 6) for c, w in tree.mix(node).items()}
    entry: dict[str, Any] = {"class": classes[tree.label[node]], "examples": examples}
    if tree.attribute[node] != LEAF:
        attribute = model.attributes[tree.attribute[node]]
        entry["ask"] = attribute.name
        entry["branches"] = [
            {_JSON_SIGNS[sign]: value if attribute.numeric else attribute.values[int(value)], "node": child}
            for (_, sign, value), child in tree.branches(node, model.attributes, empty=False)
        ]
    return entry
