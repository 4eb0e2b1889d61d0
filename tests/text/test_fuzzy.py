import pytest

from bot.text.fuzzy import is_same_proper_name, matching, similar_question, similar_thing
from bot.text.keys import question_key, thing_key


@pytest.mark.parametrize(
    "pair",
    [
        "elefant/elephant",
        "beagle/eagle",
        "dgo/dog",
        "dogs/dog",
        "toes/toe",
        "wolves/wolf",
        "duk/duck",
        "hampster/hamster",
    ],
)
def test_a_slip_or_a_plural_is_offered_the_known_thing(pair):
    typed, known = pair.split("/")
    assert similar_thing(typed, {"cat", known, "table"}) == known


@pytest.mark.parametrize(
    "pair", ["cat/car", "bear/pear", "plane/lane", "poodle/noodle", "iphone12/iphone13", "🦆/🐶", "c++/c#"]
)
def test_another_word_is_not_offered(pair):
    typed, known = pair.split("/")
    assert similar_thing(typed, [known]) is None


def test_the_nearest_other_key_is_offered_from_any_collection():
    assert similar_thing("horses", {"houses": 1, "horses": 2, "horse": 3}) == "horse"
    assert similar_thing("horse", []) is None
    assert similar_question("canitfly", {"canitfly": 1}) is None


@pytest.mark.parametrize(
    ("typed", "known", "offered"),
    [
        ("does it fly", "Can it fly?", True),
        ("has fur", "Does it have fur?", True),
        ("barks", "Does it bark?", True),
        ("is it colourful", "Is it colorful?", True),
        ("dose it swim", "Does it swim?", True),
        ("is it red", "Is it real?", False),
        ("is it a fly", "Can it fly?", False),
        ("is it inedible", "Is it edible?", False),
        ("is it not alive", "Is it alive?", False),
        ("is it bigger than a cat", "Is it bigger than a car?", False),
        ("does it have 6 legs", "Does it have 8 legs?", False),
    ],
)
def test_a_question_is_offered_only_if_it_asks_the_same(typed, known, offered):
    key = question_key(known)
    assert similar_question(question_key(typed), [key, "isitblue"]) == (key if offered else None)


@pytest.mark.parametrize(
    ("typed", "name", "offered"),
    [
        ("Satoru Gojo", "Gojo", True),
        ("a kendrick", "Kendrick Lamar", True),
        ("gojo satoru", "Satoru Gojo", True),
        ("a polar bear", "a bear", False),
        ("Ken", "Kendrick Lamar", False),
        ("Dr", "Dr Who", False),
        ("Kendrick Perkins", "Kendrick Lamar", False),
    ],
)
def test_part_of_a_proper_name_may_be_that_name(typed, name, offered):
    assert is_same_proper_name(typed, name) == offered


NAMES = ["a hot dog", "a dogfish", "a dog", "an elephant", "crème brûlée", "a polar bear", "ice cream"]


def test_autocomplete_puts_the_whole_name_before_its_start_before_a_later_word():
    assert matching("Dog", NAMES, 5) == [2, 1, 0]
    assert matching("Dog", NAMES, 2) == [2, 1]


def test_autocomplete_starts_with_the_first_names_and_lists_no_strangers():
    assert matching(" ", NAMES, 3) == [0, 1, 2]
    assert matching("", [], 3) == []
    assert matching("zzz", NAMES, 3) == []


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("elefant", "an elephant"),
        ("dgo", "a dog"),
        ("creme", "crème brûlée"),
        ("bear pol", "a polar bear"),
        ("icecr", "ice cream"),
    ],
)
def test_autocomplete_forgives_among_many_names(typed, name):
    names = [f"a thing number {number}" for number in range(500)] + NAMES
    assert thing_key(names[matching(typed, names, 5)[0]]) == thing_key(name)
