import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.chat.kit.escape import clip, escape, fenced

seeded = settings(derandomize=True, deadline=None, database=None)

LIVE = re.compile(r"@\w|<[@#:/]|<\w+:|://|\w\.[a-z]{2}")
MARKUP = re.compile(r"[*_~|`\[\]<\\]|^\s*(?:[-#>]|\d+\. )|:\w+:", re.MULTILINE)


def units(text):
    return len(text.encode("utf-16-le")) // 2


@pytest.mark.parametrize(
    "text",
    ["Is it a dog?", "a T-shirt", "C#", "Dr. Who (1963)", "1.5 kg, e.g. rice", "Is it > 5?", "寿司 🦆"],
)
def test_ordinary_text_is_unchanged(text):
    assert escape(text) == text


@pytest.mark.parametrize(
    "text",
    [
        *["@everyone", "@@here", "<@&123>", "<@<@123>123>", "<#123>", "</play:1>", "<t:1:R>", "<a:x:1>"],
        *["https://example.com/a_b_", "discord.gg/abc", ":smile:", "||x||", "`x`", r"\*x\*", "~~x~~", "x\\"],
        "[a](https://example.com) **b** [c](https://example.com)",
        *["# big", "-# small", "> quote", ">>> quote", "- item", "1. item", "a\n# big"],
    ],
)
def test_escaped_text_looks_as_typed_and_does_nothing(text):
    escaped = escape(text)
    assert not LIVE.search(escaped)
    assert not MARKUP.search(re.sub(r"\\\W|\\_", "?", escaped))
    assert re.sub(r"\\(.)", r"\1", escaped).replace("\u200b", "") == text


def test_escaped_text_cannot_reorder_its_line_or_hide_a_heading_behind_spaces():
    assert escape("  # \u202edog") == r"\# dog"


def test_clipping_counts_utf16_units_and_splits_no_character():
    assert clip("a dog", 5) == "a dog"
    assert clip("a big dog", 7) == "a big…"
    assert clip("🦆🦆🦆", 4) == "🦆…"
    assert clip("a👩\u200d🚀b", 5) == "a…"


def test_text_cannot_close_its_code_block():
    block = fenced("py\n`````\n  @everyone`", 100)
    assert block.count("```") == 2
    assert block.replace("\u200b", "") == "```\npy\n`````\n  @everyone`\n```"


def test_a_cut_code_block_says_how_many_lines_are_missing():
    *shown, note = fenced("\n".join(["a line"] * 100), 80).split("\n")[1:-1]
    assert set(shown) == {"a line"}
    assert note == f"… {100 - len(shown)} more lines not shown"


def test_one_overlong_line_is_shown_in_part():
    assert fenced("x" * 500, 60).endswith("xx…\n```")


@seeded
@given(st.text("a`🦆\n ", max_size=80), st.integers(0, 70))
def test_limits_always_hold(text, limit):
    assert units(clip(text, limit)) <= limit
    block = fenced(text, limit)
    assert units(block) <= limit
    assert block.count("```") == (2 if block else 0)
