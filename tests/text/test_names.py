import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.refusal import Refusal
from bot.text.clean import plain
from bot.text.keys import question_key, thing_key
from bot.text.validate import MAX_NAME, MAX_QUESTION, checked_question, checked_thing, phrase, tidy_question

PIECES = [
    *[
        "a ",
        "A ",
        "an ",
        "The ",
        "some ",
        "dog",
        "Wolf",
        "TV",
        "OWL",
        "water",
        "Moon",
        "s",
        "I",
        "x",
        "1",
        "5",
        " ",
        "é",
        "ß",
        "İ",
        "寿",
        "🦆",
        "क्",
        "\u200d",
        "́",
        "️",
    ],
    *"!?.,-'\"(&=<",
]
texts = st.one_of(st.text(max_size=12), st.lists(st.sampled_from(PIECES), max_size=7).map("".join))
seeded = settings(derandomize=True, deadline=None, max_examples=300, database=None)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  a \t big\n\u00a0dog ", "a big dog"),
        ("cre\u0300me", "crème"),
        ("d\u200bo\u200dg\u00ad\ufe0f", "dog"),
        ("\u202edog\u2066\x00\x1b", "dog"),
        ("dog\ud800\uffff", "dog"),
        ("\u3164\u2800", ""),
        ("dog\U000e0061\U000e007f", "dog"),
        ("x" + "\u0316" * 5000, "x\u0316\u0316"),
    ],
    ids=lambda text: ascii(text[:12]),
)
def test_plain_text_hides_nothing(typed, shown):
    assert plain(typed) == shown


SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    "text",
    ["👩🏽\u200d🚀", "🏳\ufe0f\u200d🌈", "1\ufe0f\u20e3", SCOTLAND, "می\u200cپرد", "ශ්\u200dරී", "မြှော်", "Việt"],
)
def test_emoji_and_scripts_keep_the_marks_that_they_need(text):
    assert plain(text) == text


@pytest.mark.parametrize(
    "names",
    [
        (" Dog", "a dog", "DOG!", "the dog", '"a dog"', "ｄｏｇ", "“A dog”"),
        ("ice cream", "Ice-cream", "some icecream"),
        ("crème brûlée", "CREME BRULEE"),
        ("smørrebrød", "smorrebrod"),
        ("Rubik's cube", "rubiks cube", "Rubik’s Cube"),
        ("salt & pepper", "salt and pepper"),
        ("Catch-22", "catch 22"),
        ("❤", "❤\ufe0f"),
    ],
)
def test_spellings_of_one_name_share_a_key(names):
    assert len({thing_key(name) for name in names}) == 1


@pytest.mark.parametrize(
    "names",
    [
        ("glass", "glasses"),
        ("🦆", "🐶"),
        ("C", "C++", "C#"),
        ("かき", "かぎ"),
        ("कल", "काल", "कुल"),
        ("мой", "мои"),
        ("1.5", "15", "1/5", "-15"),
        ("=1+1", "11", "<b>", "b", 'a" -> b'),
        ("A-bomb", "a bomb"),
        ("a", "the", "ant", "t"),
    ],
)
def test_different_things_have_different_keys(names):
    keys = {thing_key(name) for name in names}
    assert len(keys) == len(names)
    assert "" not in keys


def test_a_question_key_ignores_form_but_not_meaning():
    assert question_key("is it alive") == question_key(" Is it ALIVE?? ")
    assert len({question_key(f"Is it {sign} 5?") for sign in ("<", ">", "=", "!=", "≠")}) == 5
    assert question_key("A pet?") != question_key("Pet?")


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("DOG!", "a dog"),
        ("A dog", "a dog"),
        ("A Dog.", "a dog"),
        ('"dog"', "a dog"),
        ("it's a cat", "a cat"),
        ("It’s Mario!", "Mario"),
        ("The Moon", "the Moon"),
        ("sun", "the sun"),
        ("Eiffel Tower", "the Eiffel Tower"),
        ("Wolf", "a wolf"),
        ("Water", "water"),
        ("Polar bear", "a polar bear"),
        ("My mom", "my mom"),
        ("A piñata", "a piñata"),
        ("quinoa", "quinoa"),
        ("AARDVARK", "an aardvark"),
        ("YAK", "a yak"),
    ],
)
def test_a_typed_name_is_made_to_read_naturally(typed, read):
    assert phrase(typed) == read


@pytest.mark.parametrize(
    "read",
    [
        "a dog",
        "an owl",
        "an hour",
        "a unicorn",
        "an umbrella",
        "a ukulele",
        "a ewe",
        "a TV",
        "an SUV",
        "a UFO",
        "an X-ray",
        "a T-shirt",
        "an iPhone",
        "a deck of cards",
        "a glass of water",
        "a bus",
        "a walrus",
        "a building",
        "a lioness",
        "a German shepherd",
        "a Rubik's cube",
        "a 3D printer",
        "an 8 ball",
        "a bat (animal)",
        "an MP3 player",
        "a bacterium",
        "a Mars bar",
        "a TA",
        "an RA",
        "a DJ",
    ],
)
def test_a_countable_name_gets_its_article(read):
    assert phrase(read.partition(" ")[2]) == read


@pytest.mark.parametrize(
    "name",
    [
        "water",
        "the Moon",
        "Mario",
        "Harry Potter",
        "Mickey Mouse",
        "scissors",
        "crème brûlée",
        "寿司",
        "🦆",
        "peanut butter",
        "swimming",
        "teeth",
        "happiness",
        "helium",
        "some water",
        "a coffee",
        "NASA",
        "ABBA",
        "the Doctor",
        "Garden Shed",
        "R2-D2",
        "U.S.A.",
        "C++",
        "42",
        "=1+1",
        "<b>",
        'a" -> b',
        "nothing",
    ],
)
def test_a_name_that_reads_well_is_left_alone(name):
    assert phrase(name) == name
    assert checked_thing(name) == name


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("gojo satoru", "Gojo Satoru"),
        ("joan of arc", "Joan of Arc"),
        ("a plumber", "a plumber"),
        ("teacher", "a teacher"),
        ("my mom", "my mom"),
    ],
)
def test_a_likely_proper_name_gets_capitals_and_no_article(typed, read):
    assert phrase(typed, is_proper=True) == read


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("is it alive", "Is it alive?"),
        ("is it alive ?!?", "Is it alive?"),
        ("CAN I SEE IT ON TV?", "Can I see it on TV?"),
        ("ISN'T IT A PET", "Isn't it a pet?"),
        ("Is it from the USA.", "Is it from the USA?"),
        ("¿es un animal?", "¿Es un animal?"),
        ("動物ですか？", "動物ですか？"),
    ],
)
def test_a_question_is_tidied_but_not_reworded(typed, tidy):
    assert tidy_question(typed) == tidy


@seeded
@given(texts)
def test_tidying_twice_is_tidying_once(text):
    for tidy in (plain, phrase, tidy_question):
        assert tidy(tidy(text)) == tidy(text)


@seeded
@given(texts)
def test_tidying_never_changes_a_key(text):
    assert thing_key(phrase(text)) == thing_key(text)
    assert question_key(tidy_question(text)) == question_key(text)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (" \u200b", "empty"),
        ("x" * (MAX_NAME + 1), "too long"),
        ("???", "punctuation"),
        ("discord.gg/abc", "link"),
        *[(word, "an answer") for word in ("y", "No!", "idk", "I don't know", "probably not")],
        *[(text, "a question") for text in ("Is it a dog?", "does it bark", "What is it?")],
    ],
)
def test_an_unusable_name_is_refused_with_the_reason(typed, reason):
    with pytest.raises(Refusal, match=reason):
        checked_thing(typed)


@pytest.mark.parametrize(
    "name",
    ["can of soup", "Will Smith", "Doctor Who?", "back", "the letter Y", "Dr. No", "do-it-yourself kit"],
)
def test_a_name_that_only_resembles_a_question_or_an_answer_passes(name):
    assert thing_key(checked_thing(name)) == thing_key(name)


def test_an_article_does_not_push_a_name_past_the_limit():
    assert len(checked_thing("o" * MAX_NAME)) == MAX_NAME


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "empty"),
        ("x" * MAX_QUESTION, "too long"),
        ("n", "an answer"),
        ("q", "too short"),
        ("Is it on https://example.com?", "link"),
        *[(text, "a yes or a no") for text in ("What colour is it?", "how big", "Where does it live")],
    ],
)
def test_an_unusable_question_is_refused_with_the_reason(typed, reason):
    with pytest.raises(Refusal, match=reason):
        checked_question(typed)


@pytest.mark.parametrize(
    "question",
    [
        "has fur",
        "When it rains, does it get wet?",
        "when wet does it smell",
        "Whatever the weather, is it outside?",
        "Howls at night?",
        "Is it red or green?",
        "Kann es fliegen?",
        "会飞吗",
        "> 5 kg?",
    ],
)
def test_loose_and_foreign_questions_pass(question):
    assert checked_question(question) == tidy_question(question)
