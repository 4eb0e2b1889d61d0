import pytest

from bot.services.play.state import Choice
from bot.services.play.votes import outcome_of_guess, outcome_of_question


def ballots(names):
    """The first is the starter's, user 0."""
    return dict(enumerate(Choice[name] for name in names.split()))


@pytest.mark.parametrize(
    ("votes", "outcome"),
    [
        *((name, name) for name in ("YES", "PROBABLY", "MAYBE", "PROBABLY_NOT", "NO")),
        ("YES YES YES NO NO", "PROBABLY"),
        ("YES NO NO NO", "PROBABLY_NOT"),
        ("YES NO", "MAYBE"),
        ("YES MAYBE MAYBE", "YES"),
        ("YES " * 9 + "NO", "YES"),
    ],
)
def test_a_split_is_soft_and_dont_know_abstains(votes, outcome):
    assert outcome_of_question(ballots(votes)) is Choice[outcome]


@pytest.mark.parametrize(
    ("votes", "outcome"),
    [
        ("NO YES YES", "YES"),
        ("YES NO", "YES"),
        ("NO YES", "NO"),
        ("YES NO CLOSE", "CLOSE"),
        ("CLOSE NO NO", "NO"),
    ],
)
def test_a_guess_takes_a_majority_and_the_starter_breaks_a_tie(votes, outcome):
    assert outcome_of_guess(ballots(votes), 0) is Choice[outcome]
