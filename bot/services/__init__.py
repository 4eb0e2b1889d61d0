"""The use cases that Discord and the terminal share."""
