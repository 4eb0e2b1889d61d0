import numpy as np
import pytest

from bot.formats.knowledge.starter.compiled import read_pack, write_pack
from bot.formats.knowledge.starter.source import read_starter
from bot.game.knowledge.pack import NOT_APPLICABLE, Pack
from bot.refusal import Refusal

QUESTIONS = """
; A comment.
bird: Is it a bird? > wings fly+
wings: Does it have wings?
fly: Can it fly? > sky
sky: Is it seen in the sky?
big: Is it big?

@giant = big !fly
"""


@pytest.fixture
def read(tmp_path):
    def read(things, questions=QUESTIONS, **others):
        (tmp_path / "common").mkdir(exist_ok=True)
        for name, text in {"things": things, "questions": questions, **others}.items():
            (tmp_path / "common" / f"{name}.txt").write_text(text, "utf-8")
        return Pack(read_starter(tmp_path))

    return read


def quarters(pack, name):
    [row] = pack.quarters(np.array([[thing.name for thing in pack.things.items].index(name)]))
    return {question.starter: answer for question, answer in zip(pack.questions.items, row, strict=True)}


def answers(pack, name):
    """A thing's shares of yes by tag, without the noes."""
    return {tag: answer / 4 for tag, answer in quarters(pack, name).items() if 0 < answer < NOT_APPLICABLE}


def test_each_mark_gives_its_answer_and_the_rest_are_no(read):
    pack = read("a moth: wings+ sky? big- !bird")
    assert answers(pack, "a moth") == {"wings": 0.75, "sky": 0.5, "big": 0.25}


def test_a_thing_inherits_from_its_headings_and_may_differ(read):
    pack = read("# All: big\n## Winged: wings\na roc:\na moth: !big\n## Others\na whale:\n# Rest\na pea:")
    assert answers(pack, "a roc") == {"big": 1, "wings": 1}
    assert answers(pack, "a moth") == {"wings": 1}
    assert answers(pack, "a whale") == {"big": 1}
    assert answers(pack, "a pea") == {}


def test_headings_end_with_their_file(read):
    assert answers(read("a pea:", giants="# Giants: big\na whale:"), "a pea") == {}


def test_a_chain_of_implications_is_as_sure_as_its_weakest_link(read):
    pack = read("a robin: bird\na griffin: bird?")
    assert answers(pack, "a robin") == {"bird": 1, "wings": 1, "fly": 0.75, "sky": 0.75}
    assert answers(pack, "a griffin") == dict.fromkeys(["bird", "wings", "fly", "sky"], 0.5)


def test_an_exception_takes_back_what_it_would_have_implied(read):
    assert answers(read("# Birds: bird\na penguin: !fly"), "a penguin") == {"bird": 1, "wings": 1}


def test_an_implication_raises_an_inherited_answer_but_never_lowers_one(read):
    pack = read("# All: fly wings-\na robin: bird")
    assert answers(pack, "a robin") == {"bird": 1, "wings": 1, "fly": 1, "sky": 1}


def test_a_shorthand_stands_for_its_answers_and_the_last_word_wins(read):
    pack = read("# All: fly\nan ostrich: @giant\na pony: @giant big?")
    assert answers(pack, "an ostrich") == {"big": 1}
    assert answers(pack, "a pony") == {"big": 0.5}


@pytest.mark.parametrize(
    ("listed", "others"),
    [
        ("a fox", ("foxes",)),
        ("a fly, an insect", ("flies", "an insect", "insects")),
        ("a toy", ("toys",)),
        ("a deck of cards", ("decks of cards",)),
        ("a mouse/mice", ("mice",)),
        ("a sheep/", ()),
        ("water", ()),
        ('"Re:Zero", "Tyler, the Creator", "AC/DC"', ("Tyler, the Creator", "AC/DC")),
        ("skis, a ski", ("a ski",)),
    ],
)
def test_a_name_with_an_article_gains_its_plural(read, listed, others):
    assert read(f"{listed} *:").things.items[0].other_names == others


def test_more_stars_mean_more_popular(read):
    assert (np.diff(read("a: \nb *:\nc **:\nd ***:").popularity) > 0).all()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("a bat: wigs", '"wigs" is not a tag'),
        ("a bat: @tiny", '"@tiny" is not a tag'),
        ("a bat wings", "Expected"),
        ("a bat ******: wings", "Expected"),
        ("a bat, : wings", "A name is empty"),
        ("### Bats: wings", 'This heading has no "##"'),
    ],
)
def test_a_bad_thing_is_refused_with_its_file_and_line(read, line, cause):
    with pytest.raises(Refusal, match=f"things.txt, line 3: {cause}"):
        read(f"# All\n\n{line}")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("big: Is it large?", 'The tag "big" is already taken'),
        ("@huge = big", 'The shorthand "@huge" is already taken'),
        ("wet: Is it wet? > damp", '"damp" is not a tag'),
        ("wet: It is wet", "Expected"),
    ],
)
def test_a_bad_question_is_refused_with_its_file_and_line(read, line, cause):
    with pytest.raises(Refusal, match=f"questions.txt, line 3: {cause}"):
        read("", f"big: Is it big?\n@huge = big\n{line}")


def test_a_cell_outside_its_scope_does_not_apply_nor_do_those_that_rest_on_it(read):
    questions = """
        bird: Is it a bird?
        big: Is it big?
        # Birds: bird
        owl: Is it an owl?
        # Either: owl | big !bird
        hoot: Does it hoot?
    """
    pack = read("a barn owl: bird owl hoot\na moth: owl hoot\na train: big hoot", questions)
    assert answers(pack, "a barn owl") == {"bird": 1, "owl": 1, "hoot": 1}
    assert quarters(pack, "a moth") == {"bird": 0, "big": 0, "owl": NOT_APPLICABLE, "hoot": NOT_APPLICABLE}
    assert answers(pack, "a train") == {"big": 1, "hoot": 1}


def test_a_yes_takes_back_the_inherited_rest_of_its_exclusive_group(read):
    pack = read("# All: bird\na whale: big", "bird: Is it a bird?\nbig: Is it big?\nonly one of bird big")
    assert answers(pack, "a whale") == {"big": 1}


def test_a_line_about_a_thing_ends_with_its_headings_words(read):
    pack = read("# Crew: | 🏴‍☠️ from One Piece\nZoro: | ⚔️ the swordsman\n## More\nNami:\n# Rest\na pea:")
    assert [(thing.emoji, thing.about) for thing in pack.things.items] == [
        ("⚔️", "the swordsman from One Piece"),
        ("🏴‍☠️", "from One Piece"),
        ("", ""),
    ]


def test_a_compiled_pack_reads_back_whole(read):
    pack = read(
        "a robin **: bird | 🐦 small\na whale: big?",
        f"{QUESTIONS}\ntheme animals = bird !big\n# Birds: bird\nowl: Is it an owl?\nonly one of owl big"
        "\nafter !big skip owl",
    )
    assert pack.contents.skips == {(pack.questions.at("\tbig"), False, pack.questions.at("\towl"))}
    again = read_pack(write_pack(pack))
    for name, value in vars(pack.contents).items():
        if name != "tree":
            np.testing.assert_equal(getattr(again.contents, name), value)
    np.testing.assert_equal(vars(again.tree), vars(pack.tree))
