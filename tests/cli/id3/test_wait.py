import re
from pathlib import Path

import pytest

from bot.cli.id3 import wait
from bot.resources.examples import RESTAURANT


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *[(f"minutes={m}", "WaitEstimate = 0-10") for m in ("0", "10", "5 min")],
        *[(f"WaitEstimate={m}", "WaitEstimate = 30-60") for m in ("30.5", "1 hour", "45 minutes", "30–60")],
        ("Est=1h 5m", "WaitEstimate = >60"),
        ("price=moderate", "Price = $$"),
        ("cuisine=burgers", "Type = Burger"),
    ],
)
def test_plain_words_are_the_books_values(breadbox, typed, meant):
    assert f"Played no part: {meant}." in breadbox("wait", "Patrons=Some", typed).output


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("minutes=-5", "Or give the minutes"),
        ("minutes=soon", "Or give the minutes"),
        ("Type=7", 'no value "7"'),
        ("--quiz --erase", "one of"),
        ("--quiz --server 5", "leave out --server"),
        ("--tree", "no tree of your own"),
        ("--use mine", "no tree of your own"),
        ("--undo", "no answer to take back"),
    ],
)
def test_a_mistake_is_named(breadbox, command, cause):
    assert cause in breadbox("wait", *command.split(), status=1).stderr


def test_the_questions_are_plain_and_back_takes_back_an_answer(breadbox):
    output = breadbox("wait", typed=["full", "back", "empty"]).output
    assert output.count("How many people are in the restaurant?") == 2 and "\nDon't wait\n" in output


def test_what_you_would_do_stands_until_you_go_back_to_the_book(breadbox):
    def verdict(*options):
        return breadbox("wait", "Patrons=Some", *options).output.splitlines()[0]

    verdict("--i-would", "leave")
    assert (verdict(), verdict("--server", 5)) == ("Don't wait", "Wait")
    breadbox("wait", "--use", "book")
    assert verdict() == "Wait"
    breadbox("wait", "--use", "mine")
    assert verdict() == "Don't wait"
    breadbox("wait", "--erase")
    assert verdict() == "Wait"


def test_the_shares_of_a_vague_verdict_add_up_even_if_an_opinion_spans_several_branches(breadbox):
    breadbox("wait", "minutes=45", "--i-would", "wait")
    output = breadbox("wait", *(f"{name}=?" for name in RESTAURANT)).output
    assert sum(map(int, re.findall(r"(\d+)%", output))) == 100


def test_at_a_terminal_the_verdict_can_be_taken_back_or_taught(breadbox, monkeypatch):
    class AtATerminal:
        stdin = type("Stdin", (), {"isatty": lambda: True})

    monkeypatch.setattr(wait, "sys", AtATerminal)
    output = breadbox("wait", typed=["some", "back", "none", "wait"]).output
    assert "Noted: you would wait" in output
    assert breadbox("wait", "Patrons=None").output.startswith("Wait")


def test_the_quiz_keeps_each_answer_and_the_tree_can_be_drawn(breadbox):
    output = breadbox("wait", "--quiz", typed=["y", "n", "back", "what?", "leave"]).output
    assert re.findall(r"Scenario (\d+)", output) == list("123223") and "your 2 answers" in output
    assert "your 1 answer " in breadbox("wait", "--undo").output
    assert breadbox("wait", "--tree").output.startswith("Would I wait?")
    breadbox("wait", "--tree", "mine.png")
    assert Path("mine.png").read_bytes().startswith(b"\x89PNG")
