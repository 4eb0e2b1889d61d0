"""From a tree and a case to a class."""
