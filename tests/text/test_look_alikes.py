import pytest

from bot.text.keys import thing_key
from bot.text.look_alikes import as_latin, is_partly_latin


@pytest.mark.parametrize("text", ["a dоg", "A DΟG", "ᴀ ᴅᴏɢ", "🅰 🅳🅾🅶", "🇦 🇩🇴🇬", "ⓐ ⓓⓞⓖ", "𝐚 𝐝𝐨𝐠"], ids=ascii)
def test_look_alike_letters_are_read_as_latin(text):
    assert is_partly_latin(text)
    assert as_latin(text) == "a dog"


@pytest.mark.parametrize("name", ["собака", "σκύλος", "寿司"], ids=ascii)
def test_a_name_in_another_script_stays_itself(name):
    assert as_latin(name) == name


def test_a_russian_word_that_looks_english_is_not_partly_latin():
    assert not is_partly_latin("сор")


def test_keys_keep_look_alikes_apart_so_that_things_already_stored_are_not_merged():
    assert thing_key("a dоg") != thing_key("a dog")
