"""From examples to a tree or a forest: gain, growing and pruning."""
