import re

import pytest

from tests.chat.reverse.small_world import QUESTIONS, THINGS


@pytest.fixture
def world(breadbox, tmp_path):
    rows = [
        [thing, *("yn"[(number >> at % 2) % 2] for at in range(len(QUESTIONS)))]
        for number, thing in enumerate(THINGS)
    ]
    (tmp_path / "world.csv").write_text("\n".join(map(",".join, [["thing", *QUESTIONS], *rows])))
    breadbox("import", "world.csv")


def secrets(output):
    return re.findall(r"It was (.+)\.", output)


def test_a_seeded_game_can_be_played_through_pipes(breadbox, world):
    [secret] = secrets(breadbox("reverse", "--seed", 1, typed=["give up", "n"]).output)
    typed = ["alive", "is it heavy when wet", "1", "guess zzz", "hint", f"guess {secret}", "n"]
    output = breadbox("reverse", "--seed", 1, typed=typed).output
    assert "Turn 1 of 20.\n> " in output and re.search(r"Is it heavy\? (Yes|No)\.", output)
    assert "You got it in 4 turns!" in output


def test_a_number_picks_from_the_last_list_and_is_never_searched_for(breadbox, world):
    output = breadbox("reverse", typed=["1", "is it round or shiny", "1", "2", "7"]).output
    assert "There is no list" in output and "7 is not on it" in output
    assert re.search(r"Is it round\? (Yes|No)", output) and re.search(r"Is it shiny\? (Yes|No)", output)


@pytest.mark.parametrize(("reply", "is_asked"), [("y", True), ("n", False)])
def test_a_single_offer_takes_a_yes_or_a_no(breadbox, world, reply, is_asked):
    output = breadbox("reverse", typed=["is it heavy when wet", reply]).output
    assert "Type y to ask" in output and ("Turn 2 of 20" in output) is is_asked


def test_guess_alone_asks_for_the_name(breadbox, world):
    assert "Is it a penguin?" in breadbox("reverse", typed=["guess", "penguin"]).output


def test_a_dispute_changes_the_next_games_answer(breadbox, world):
    output = breadbox(
        "reverse", "--seed", 1, typed=["alive", "give up", "dispute", "1", "sometimes", "n"]
    ).output
    assert "counts as your vote" in output
    assert "Is it alive? Mostly" in breadbox("reverse", "--seed", 1, typed=["alive"]).output


def test_questions_lists_the_nearest_first(breadbox, world):
    assert breadbox("questions", "iz it magnetik").output.splitlines()[0] == "Is it magnetic?"
    assert "too long" in breadbox("questions", "a" * 201, status=1).output


def test_with_nothing_to_think_of_it_says_so(breadbox):
    assert "don't know anything" in breadbox("reverse", status=1).output
