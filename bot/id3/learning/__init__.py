"""From examples to a tree or a forest.

The book's algorithm is in `grow`, `importance` and `gain`, in that order, and C4.5's additions in `scorer`
and `prune`. `model` puts them together. `level`, `contingency`, `groups` and `tally` do the counting.
"""
