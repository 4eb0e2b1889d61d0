"""What must hold of the pack that ships."""

from collections import Counter

import numpy as np
import pytest

from bot.formats.knowledge.starter.released import read_released
from bot.game.knowledge.pack import NOT_APPLICABLE
from bot.game.play.game import THEMES
from bot.text.keys import question_key, thing_key
from bot.text.screening import is_rude
from bot.text.validate import checked_question, checked_thing
from tests.game.starter import knowledge_of, own_answers, play, the_real_pack, too_alike, yes_or_no_answers


@pytest.fixture(scope="module")
def pack():
    return the_real_pack()


@pytest.fixture(scope="module")
def quarters(pack):
    return pack.quarters(np.arange(len(pack.popularity)))


@pytest.fixture(scope="module")
def column(pack, quarters):
    tags = [question.starter for question in pack.questions.items]
    return lambda tag: quarters[:, tags.index(tag)]


def named(pack, things):
    return [pack.things.items[thing].name for thing in things]


def test_it_has_characters_people_and_much_else(pack, column):
    famous, fiction = (np.isin(column(tag), (3, 4)) for tag in ("famous", "fiction"))
    assert np.sum(famous & fiction) >= 2500
    assert np.sum(famous & ~fiction) >= 1800
    assert np.sum(~famous) >= 3700
    assert [*pack.themes] == [*THEMES[1:]]


def test_names_and_questions_are_unique(pack):
    keys = Counter(key for thing in pack.things.items for key in set(map(thing_key, thing.names)))
    keys.update(key for question in pack.questions.items for key in set(map(question_key, question.names)))
    assert [key for key, count in keys.items() if count > 1] == []


def test_names_and_questions_are_ones_that_a_player_could_type(pack):
    assert [t.name for t in pack.things.items if thing_key(checked_thing(t.name)) != thing_key(t.name)] == []
    assert [q.name for q in pack.questions.items if checked_question(q.name) != q.name] == []


def test_no_name_line_or_question_is_rude(pack):
    texts = [
        text for item in (*pack.things.items, *pack.questions.items) for text in (*item.names, item.about)
    ]
    assert [text for text in texts if is_rude(text)] == []


def test_every_ref_of_format_1_leads_to_an_item_of_its_own(pack):
    released = read_released()
    for catalogue, items in (pack.things, released.things), (pack.questions, released.questions):
        found = Counter(catalogue.at(item.starter) for item in items)
        assert [
            item.starter for item in items if (at := catalogue.at(item.starter)) < 0 or found[at] > 1
        ] == []


@pytest.mark.parametrize(
    "names",
    [
        ("man", "woman", "person"),
        ("puppy", "dog"),
        ("wrist", "elbow"),
        ("mosque", "temple"),
        ("ramen", "noodles"),
    ],
)
def test_different_things_do_not_share_a_row(pack, names):
    assert len({pack.things.by_key[thing_key(name)] for name in names}) == len(names)


def test_any_two_things_differ_clearly_on_a_question(pack, quarters):
    assert [named(pack, pair) for pair in too_alike(quarters)] == []


def test_every_question_in_use_is_a_yes_for_something(pack, quarters):
    unused = ~(quarters == 4).any(0) & (quarters != NOT_APPLICABLE).any(0)
    assert [pack.questions.items[at].starter for at in np.flatnonzero(unused)] == []


def test_nothing_says_yes_twice_in_an_exclusive_group(pack, quarters):
    twice = np.any([(quarters[:, group] == 4).sum(1) > 1 for group in pack.contents.groups], 0)
    assert named(pack, np.flatnonzero(twice)) == []


def test_what_is_bigger_than_one_size_is_not_smaller_than_the_size_below(pack, column):
    sizes = np.array(
        [column(tag) for tag in ("overcoin", "breadbox", "overcar", "overhouse", "overcity")], int
    )
    applies = sizes != NOT_APPLICABLE
    assert (
        named(pack, np.flatnonzero(((np.diff(sizes, axis=0) > 0) & applies[1:] & applies[:-1]).any(0))) == []
    )


def test_the_most_popular_things_are_guessed_from_the_packs_own_answers(pack, quarters):
    knowledge, favourites = knowledge_of(pack), np.flatnonzero(pack.popularity == pack.popularity.max())
    assert (
        named(pack, [at for at in favourites if not play(knowledge, at, own_answers(quarters[at])).won]) == []
    )


def test_a_yes_or_no_player_who_errs_is_usually_guessed(pack, quarters):
    knowledge, rng = knowledge_of(pack), np.random.default_rng(0)
    picks = rng.choice(
        len(quarters), 200, p=pack.popularity.astype(float) / pack.popularity.astype(float).sum()
    )
    assert np.mean([play(knowledge, at, yes_or_no_answers(quarters[at], rng)).won for at in picks]) > 0.65


@pytest.mark.parametrize("name", ["Serena Williams", "Cleopatra", "Marie Curie", "Pokimane"])
def test_a_real_woman_who_is_no_singer_or_actress_is_asked_only_what_applies_to_her(pack, quarters, name):
    """Her first answers are all no, like those of someone who called a banana famous by mistake."""
    knowledge = knowledge_of(pack)
    row = quarters[thing := knowledge.things.find(name)]
    game = play(knowledge, thing, own_answers(row))
    asked = [knowledge.questions.at(turn.ref) for turn in game.turns if not turn.is_guess]
    assert game.won and NOT_APPLICABLE not in row[asked]
