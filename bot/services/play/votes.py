"""How a channel's votes become one answer."""

from collections import Counter
from collections.abc import Mapping

from bot.game.play.answers import Answer
from bot.services.play.state import Choice

# From the first vote to the count. Longer lets more people vote, and makes twenty turns drag.
WINDOW_SECONDS = 10
# A mean vote this near to a half says nothing, and one this near to 0 or 1 is firm. Between, it is soft.
_EVEN, _FIRM = 0.05, 0.125


def outcome_of_question(ballots: Mapping[int, Choice]) -> Choice:
    """`ballots` are by user. "Don't know" abstains."""
    shares = [choice.answer.value for choice in ballots.values() if choice.answer is not Answer.MAYBE]
    lean = sum(shares) / len(shares) - 0.5 if shares else 0
    if abs(lean) < _EVEN:
        return Choice.MAYBE
    if abs(lean) > 0.5 - _FIRM:
        return Choice.YES if lean > 0 else Choice.NO
    return Choice.PROBABLY if lean > 0 else Choice.PROBABLY_NOT


def outcome_of_guess(ballots: Mapping[int, Choice], starter: int) -> Choice:
    """A guess is right or wrong, so it takes a majority. The starter, who knows the thing, breaks a tie."""
    votes = Counter(ballots.values())
    margin = 2 * votes[Choice.YES] - votes.total()
    if margin > 0 or (margin == 0 and ballots.get(starter) is Choice.YES):
        return Choice.YES
    return Choice.CLOSE if votes[Choice.CLOSE] >= votes[Choice.NO] else Choice.NO
