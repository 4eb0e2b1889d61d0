"""The words that people type for an answer, in a game or in a table. All are folded."""

from collections.abc import Iterable

YES = ("yes", "y", "true", "yeah", "yep")
NO = ("no", "n", "false", "nope")
DONT_KNOW = ("?", "unknown", "don't know", "don’t know", "dont know", "i don't know", "idk")
# How much of a yes each word is.
SHARE_OF_YES = (
    dict.fromkeys(YES, 1.0)
    | {"probably": 0.75, "p": 0.75, "maybe": 0.5, "probably not": 0.25, "pn": 0.25}
    | dict.fromkeys(NO, 0.0)
)


def yes_or_no(words: Iterable[str]) -> dict[str, bool]:
    """What each of a column's different words means, if all of them mean yes or no. Otherwise empty.

    T and F count too, but not beside Y or N: a column of y, n and t holds codes for three things.
    """
    words = set(words)
    truth = dict.fromkeys(YES, True) | dict.fromkeys(NO, False)
    truth |= {} if words & {"y", "n"} else {"t": True, "f": False}
    return {word: truth[word] for word in words} if words <= truth.keys() else {}
