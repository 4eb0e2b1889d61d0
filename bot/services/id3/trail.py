"""A dialogue's answers so far, encoded as a short text (the trail) for the custom ids of its buttons."""

import math
from base64 import b85decode, b85encode
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from bot.id3.conditions import Condition
from bot.id3.learning.model import Model

# What one press or one typed value says. A range takes two conditions.
Reply = tuple[Condition, ...]

# A forest offers a measurement as this many ranges. More would be nearer the number, and more buttons.
RANGES = 8
# The characters of a typed number. The first, a space, marks its end.
DIGITS = " 0123456789.-+e"


def replies_to(model: Model, at: int, cut: float | None = None) -> list[Reply]:
    """An attribute's values, a forest's ranges, or both sides of the threshold `cut`, or of every one."""
    if at not in model.cuts:
        return [(Condition(at, "=", code),) for code in range(len(model.attributes[at].choices))]
    if not model.method.forest:
        cuts = model.cuts[at].tolist() if cut is None else [cut]
        return [(Condition(at, sign, each),) for each in cuts for sign in "≤>"]
    # The thresholds that the trees ask about most get the narrowest ranges.
    asked = np.concatenate([tree.cut[tree.attribute == at] for tree in model.trees])
    cuts = np.unique(np.quantile(asked, np.arange(1, RANGES) / RANGES, method="nearest")).tolist()
    between = [(Condition(at, ">", low), Condition(at, "≤", high)) for low, high in pairwise(cuts)]
    return [(Condition(at, "≤", cuts[0]),), *between, (Condition(at, ">", cuts[-1]),)]


def other_value(model: Model, at: int) -> Reply:
    """A category that training never met. For a measurement it marks a typed number, whose digits follow."""
    return (
        Condition(at, "=", math.inf if model.attributes[at].numeric else len(model.attributes[at].values)),
    )


class TrailCodec:
    """Every reply that a model can use has a number from 1. A trail is those, as digits of one integer."""

    def __init__(self, model: Model, every_attribute: bool) -> None:
        """Carrying only the attributes that are asked about leaves room for more answers."""
        self.model = model
        self.carried = range(len(model.attributes)) if every_attribute else model.asked
        self.replies: list[Reply] = [()]
        for at in self.carried:
            self.replies += [(Condition(at, "?"),), other_value(model, at), *replies_to(model, at)]
        self.number = {reply: number for number, reply in enumerate(self.replies)}

    def packed(self, replies: Sequence[Reply]) -> str:
        whole = 0
        for reply in reversed(replies):
            if reply not in self.number:
                [(at, _, value)] = reply
                for digit in reversed(f"{repr(value).removesuffix('.0')} "):
                    whole = whole * len(DIGITS) + DIGITS.index(digit)
                reply = other_value(self.model, at)
            whole = whole * len(self.replies) + self.number[reply]
        return b85encode(whole.to_bytes((whole.bit_length() + 7) // 8)).decode()

    def unpacked(self, trail: str) -> list[Reply]:
        whole, replies = int.from_bytes(b85decode(trail)), []
        while whole:
            whole, number = divmod(whole, len(self.replies))
            reply, typed = self.replies[number], ""
            while reply[0].value == math.inf and not typed.endswith(" "):
                whole, digit = divmod(whole, len(DIGITS))
                typed += DIGITS[digit]
            replies.append((reply[0]._replace(value=float(typed)),) if typed else reply)
        return replies
