"""The one error that users are meant to see."""


class Refusal(Exception):
    """A request that cannot be met. The message is plain text that names the cause, and nothing changed."""
