"""The words that people type for an answer, in a game or in a table. All are folded."""

YES = ("yes", "y", "true", "yeah", "yep")
NO = ("no", "n", "false", "nope")
DONT_KNOW = ("?", "unknown", "don't know", "don’t know", "dont know", "i don't know", "idk")
# How much of a yes each word is.
SHARE_OF_YES = (
    dict.fromkeys(YES, 1.0)
    | {"probably": 0.75, "p": 0.75, "maybe": 0.5, "probably not": 0.25, "pn": 0.25}
    | dict.fromkeys(NO, 0.0)
)
