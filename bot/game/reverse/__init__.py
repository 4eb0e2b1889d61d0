"""The reverse game, in which the bot holds a secret and answers questions about it. It does no I/O."""
