from hypothesis import given
from hypothesis import strategies as st

from bot.chat.client import ROUTES, Bot
from bot.chat.kit.content import fitted, with_lists_ended
from bot.chat.kit.escape import escape, unescape, units
from bot.chat.kit.replies import LONGEST_CONTENT, Screen
from bot.text.clean import plain


def test_text_that_is_too_long_keeps_its_last_line_and_comes_whole_as_a_file():
    text = "\n".join([*["word " * 100] * 60, "## The question?"])
    screen = Screen(text).finished()
    assert units(screen.text) <= LONGEST_CONTENT
    assert screen.text.endswith("## The question?")
    assert screen.files == [("in-full.txt", text.encode())]


@given(st.lists(st.integers(0, 400), max_size=60), st.integers(1, 2000))
def test_fitted_lines_keep_to_the_limit(lengths, limit):
    assert units("\n".join(fitted(["🦆" * length for length in lengths], limit))) <= limit


def test_a_list_is_ended_but_not_within_a_code_block():
    assert with_lists_ended("- a\n- b\nc\n1. d\n-# e") == "- a\n- b\n\nc\n1. d\n\n-# e"
    assert with_lists_ended("```\n- a\nb\n```") == "```\n- a\nb\n```"


@given(st.text("ab \\*_@<#-1.:/`").map(plain))
def test_a_name_can_be_read_back_from_a_heading(name):
    assert unescape(escape(name)) == name


def test_every_long_job_names_a_command_or_a_route():
    bot = Bot(None)
    assert bot.long_jobs <= {*ROUTES, *(command.qualified_name for command in bot.tree.walk_commands())}
