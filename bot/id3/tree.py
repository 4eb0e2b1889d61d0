"""A decision tree, as flat arrays with one entry for each node."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from bot.entropy import Reals
from bot.id3.conditions import Condition
from bot.id3.examples import Attribute, Flags, Ints
from bot.id3.learning.tally import sums

LEAF = -1


@dataclass(frozen=True)
class Tree:
    """Nodes come level by level from the root, and a node's children in the order of their branches.

    A branch that no example took has no node: it stands for its parent's majority.
    While a forest grows, several of its trees share these arrays, and the first level holds all their roots.
    """

    parent: Ints
    # The category that leads here; under a two-way split 0 for "is" or "at most", and 1 for the rest.
    branch: Ints
    # What the node asks about, or LEAF.
    attribute: Ints
    # The threshold, or the category that is singled out. NaN where each category has its own branch.
    cut: Reals
    # The majority class.
    label: Ints
    # The mix of classes, in order of node: node mix_node[i] holds mix_weight[i] examples of mix_label[i].
    mix_node: Ints
    mix_label: Ints
    mix_weight: Reals

    def __len__(self) -> int:
        return len(self.parent)

    @cached_property
    def weight(self) -> Reals:
        """How many examples reach each node."""
        return sums(self.mix_node, self.mix_weight)

    @cached_property
    def errors(self) -> Reals:
        """How many of them are not of its majority class."""
        return sums(self.mix_node, self.mix_weight * (self.mix_label != self.label[self.mix_node]))

    @cached_property
    def first_child(self) -> Ints:
        """The children of node n run from first_child[n] up to first_child[n + 1]."""
        return np.bincount(self.parent + 1, minlength=len(self) + 1).cumsum()

    @cached_property
    def first_mix(self) -> Ints:
        return np.bincount(self.mix_node + 1).cumsum()

    @cached_property
    def _branch_keys(self) -> Ints:
        """Each node's parent and branch as one number, in rising order."""
        return (self.parent << 32) + self.branch

    def child(self, node: Ints, branch: Ints) -> Ints:
        """Where each branch leads, or 0 if no example took it."""
        key = (node << 32) + branch
        # A search is needed only where a branch is empty.
        child: Ints = np.minimum(self.first_child.take(node) + branch, len(self) - 1)
        missed = (self._branch_keys.take(child) != key).nonzero()[0]
        found = self._branch_keys.searchsorted(key[missed])
        child[missed] = np.where(self._branch_keys.take(found, mode="clip") == key[missed], found, 0)
        return child

    def levels(self) -> list[slice]:
        levels, start, stop = [], 0, int(self.first_child[0])
        while start < stop:
            levels.append(slice(start, stop))
            start, stop = stop, int(self.first_child[stop])
        return levels

    def mix(self, node: int) -> dict[int, float]:
        """The examples at a node, by class."""
        span = slice(self.first_mix[node], self.first_mix[node + 1])
        return dict(zip(self.mix_label[span].tolist(), self.mix_weight[span].tolist(), strict=True))

    def condition(self, node: int, branch: int, attributes: Sequence[Attribute]) -> Condition:
        """What it takes to follow a branch out of a node."""
        attribute, cut = int(self.attribute[node]), float(self.cut[node])
        if np.isnan(cut):
            return Condition(attribute, "=", branch)
        return Condition(attribute, ("≤>" if attributes[attribute].numeric else "=≠")[branch], cut)

    def branches(
        self, node: int, attributes: Sequence[Attribute], empty: bool = True
    ) -> Iterator[tuple[Condition, int | None]]:
        """The ways out of a node, each with its child, or None if it is empty: no example went that way."""
        if self.attribute[node] == LEAF:
            return
        start, stop = self.first_child[node : node + 2].tolist()
        children = dict(zip(self.branch[start:stop].tolist(), range(start, stop), strict=True))
        width = len(attributes[self.attribute[node]].values) if np.isnan(self.cut[node]) else 2
        for branch in range(width) if empty else children:
            yield self.condition(node, branch, attributes), children.get(branch)

    def path(self, node: int, attributes: Sequence[Attribute]) -> list[Condition]:
        """The conditions that lead from the root to a node."""
        path = []
        while node:
            path.append(self.condition(int(self.parent[node]), int(self.branch[node]), attributes))
            node = int(self.parent[node])
        return path[::-1]

    def with_leaves(self, leaves: Flags) -> "Tree":
        """The tree in which these nodes are leaves."""
        asks = (self.attribute != LEAF) & ~leaves
        kept = np.ones(len(self), bool)
        for level in self.levels()[1:]:
            parent = self.parent[level]
            kept[level] = kept[parent] & asks[parent]
        attribute, cut = np.where(asks, self.attribute, LEAF), np.where(asks, self.cut, np.nan)
        nodes, mixes = kept.nonzero()[0], kept.take(self.mix_node).nonzero()[0]
        by_node, by_mix = replace(self, attribute=attribute, cut=cut)._take(nodes, mixes, kept.cumsum() - 1)
        return Tree(*by_node, *by_mix)

    def apart(self) -> list["Tree"]:
        """A tree for each root."""
        root = np.arange(len(self))
        for level in self.levels()[1:]:
            root[level] = root[self.parent[level]]
        # In order of root, each tree's nodes lie together. `index` numbers them within their tree.
        nodes, mixes = root.argsort(kind="stable"), root[self.mix_node].argsort(kind="stable")
        node_bounds, mix_bounds = (np.bincount(roots + 1).cumsum() for roots in (root, root[self.mix_node]))
        index = np.empty(len(self), int)
        index[nodes] = np.arange(len(self)) - node_bounds[root[nodes]]
        by_node, by_mix = self._take(nodes, mixes, index)
        return [
            Tree(*[array[a:b] for array in by_node], *[array[c:d] for array in by_mix])
            for (a, b), (c, d) in zip(
                pairwise(node_bounds.tolist()), pairwise(mix_bounds.tolist()), strict=True
            )
        ]

    def _take(self, nodes: Ints, mixes: Ints, index: Ints) -> tuple[list[Any], list[Any]]:
        """The arrays for these nodes and for these mixes, given each node's new index."""
        parent = np.where(self.parent < 0, -1, index.take(self.parent))
        by_node = parent, self.branch, self.attribute, self.cut, self.label
        by_mix = index.take(self.mix_node), self.mix_label, self.mix_weight
        return [array.take(nodes) for array in by_node], [array.take(mixes) for array in by_mix]

    def empty_branches(self, attributes: Sequence[Attribute]) -> Ints:
        """By node, how many of its branches no example took."""
        widths = np.array([len(attribute.values) for attribute in attributes], int)
        by_value = (self.attribute != LEAF) & np.isnan(self.cut)
        return np.where(by_value, widths[self.attribute] - np.diff(self.first_child), 0)

    def leaves(self, attributes: Sequence[Attribute]) -> Ints:
        """By node, the leaves from there down. As in the book, an empty branch counts as one."""
        leaves: Ints = self.empty_branches(attributes) + (self.attribute == LEAF)
        for level in self.levels()[:0:-1]:
            np.add.at(leaves, self.parent[level], leaves[level].copy())
        return leaves

    def shape(self, attributes: Sequence[Attribute]) -> tuple[int, int, int]:
        """Questions, leaves and depth."""
        return int((self.attribute != LEAF).sum()), int(self.leaves(attributes)[0]), len(self.levels()) - 1
