import re

import pytest
from click.testing import _NamedTextIOWrapper

from tests.process.players import World


def prompts(result):
    return re.findall(r"^(?:> )?(.*)\n(?=> )", result.stdout, re.MULTILINE)


@pytest.fixture
def lesson(breadbox, tmp_path):
    """Lose a game, and type these lines. Returns the prompts that follow the name, and all that was shown."""
    (tmp_path / "table.csv").write_bytes(World.made_up(60, 40).table())
    breadbox("import", "table.csv")
    turns = prompts(breadbox("play", "--no-learn", typed=["n"] * 30)).index("I give up. What is it?")

    def run(*typed):
        result = breadbox("play", typed=["n"] * turns + [*typed])
        return prompts(result)[turns + 1 :], result.stdout

    return run


@pytest.fixture
def at_terminal(lesson, monkeypatch):
    monkeypatch.setattr(_NamedTextIOWrapper, "isatty", lambda _: True, raising=False)


def test_a_program_is_shown_the_wording_and_asked_nothing_new(lesson):
    asked, shown = lesson("gojo satoru", "")
    assert "I'll ask: “Is it a gojo satoru?”" in shown
    assert [prompt.split()[0] for prompt in asked] == ["What", "Play"]


def test_a_person_can_mend_the_wording_and_place_the_thing(lesson, at_terminal):
    asked, shown = lesson("gojo satoru", "Gojo Satoru", "", "", "y", "")
    assert [prompt.split()[0] for prompt in asked] == ["Press", "Press", "What", "For", "For", "Play"]
    assert "I'll remember Gojo Satoru." in shown
