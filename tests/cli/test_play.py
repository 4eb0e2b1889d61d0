import re

import pytest

GIVING_UP = "I give up. What is it?"


def prompts(result):
    """The lines that come before a wait for input."""
    return re.findall(r"^(.*)\n> ", result.stdout, re.MULTILINE)


@pytest.fixture
def taught(breadbox):
    breadbox("play", typed=["dog", "y", "n", "a deck of cards", "Is it a living being?", "n", "n"])
    return breadbox


def test_the_textbook_story(breadbox):
    assert prompts(breadbox("play", typed=["a dog", "n"])) == [GIVING_UP, "Play again?"]

    second = breadbox("play", typed=["y", "y", "n", "a deck of cards", "Is it a living being?", "n", "n"])
    assert "Got it in 1 question!" in second.stdout
    assert prompts(second)[2:] == [
        "Guess 1: Is it a dog?",
        GIVING_UP,
        "What question tells a deck of cards from a dog?",
        "For a deck of cards: Is it a living being?",
        "Play again?",
    ]

    assert prompts(breadbox("play", typed=["quit"])) == ["Question 1: Is it a living being?"]


def test_back_and_a_reply_that_is_no_answer_ask_again(taught):
    result = taught("play", typed=["back", "blue", "YES", "back", "probably not"])
    first = "Question 1: Is it a living being?"
    assert prompts(result)[:5] == [first, first, first, "Guess 2: Is it a dog?", first]
    assert "Please type y, p, ?, pn, n, back or quit." in result.stdout


def test_play_goes_on_after_a_wrong_guess(taught):
    guesses = prompts(taught("play", typed=["?", "n", "y", "n"]))[1:3]
    assert {guess.partition(": ")[2] for guess in guesses} == {"Is it a dog?", "Is it a deck of cards?"}


def test_a_slip_in_a_name_gets_a_suggestion_and_the_differences(taught):
    result = taught("play", typed=["y", "n", "deck of crads", "y", "", "n"])
    assert "Did you mean a deck of cards?" in prompts(result)
    assert "Is it a living being? You said yes; I expected no." in result.stdout


@pytest.mark.parametrize(
    ("options", "typed"),
    [
        (["--no-learn"], ["y", "y", "y", "y", "n", "a cat", "n"]),
        ([], ["y", "n", "", "n"]),
        ([], ["y", "n", "a cat"]),
    ],
    ids=["no-learn", "skipped", "silent"],
)
def test_nothing_is_added_without_a_finished_lesson(taught, options, typed):
    before = taught("export").stdout
    taught("play", *options, typed=typed)
    assert taught("export").stdout == before


@pytest.mark.settings(starter=True)
def test_a_new_database_starts_with_the_pack(breadbox):
    assert prompts(breadbox("play", "--no-learn"))[0].startswith("Question 1: ")


@pytest.mark.settings(starter=True)
@pytest.mark.parametrize(
    ("options", "placing"), [([], 0), (["--theme", "animals"], 2), (["--keep-going"], 2)]
)
def test_a_program_is_asked_to_place_a_new_thing_only_under_a_new_option(breadbox, options, placing):
    noes = ["n"] * prompts(breadbox("play", "--no-learn", *options, typed=["n"] * 30)).index(GIVING_UP)
    shown = prompts(breadbox("play", *options, typed=[*noes, "a zorbix", "", "y"]))
    assert sum(prompt.startswith("For a zorbix: ") for prompt in shown) == placing
