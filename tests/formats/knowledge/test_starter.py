from collections import Counter

import numpy as np
import pytest

from bot.formats.knowledge.starter import read_starter
from bot.game.guessing import tuning
from bot.game.guessing.model import AnswerModel
from bot.game.knowledge.cells import Cells
from bot.game.play.answers import Answer, Asked, Missed
from bot.game.play.rules import Ask, Guess, next_move
from bot.game.tree.grow import grow
from bot.refusal import Refusal
from bot.text.keys import question_key, thing_key
from bot.text.screening import is_rude
from bot.text.validate import checked_question, checked_thing

QUESTIONS = """
; A comment.
bird: Is it a bird? > wings fly+
wings: Does it have wings?
fly: Can it fly? > sky
sky: Is it seen in the sky?
big: Is it big?

@giant = big !fly
"""


@pytest.fixture(scope="module")
def pack():
    return read_starter()


@pytest.fixture(scope="module")
def yes(pack):
    return pack.cells.yes.reshape(len(pack.things), len(pack.questions))


@pytest.fixture
def read(tmp_path):
    def read(things, questions=QUESTIONS, **others):
        for name, text in {"things": things, "questions": questions, **others}.items():
            (tmp_path / f"{name}.txt").write_text(text, "utf-8")
        return read_starter(tmp_path)

    return read


def answers(pack, name):
    """A thing's shares of yes by tag, without the noes."""
    row = pack.cells[pack.cells.thing == [thing.name for thing in pack.things].index(name)]
    return {pack.questions[at].starter: yes for at, yes in zip(row.question, row.yes, strict=True) if yes}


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
        ("skis, a ski", ("a ski",)),
    ],
)
def test_a_name_with_an_article_gains_its_plural(read, listed, others):
    assert read(f"{listed} *:").things[0].other_names == others


def test_more_stars_mean_more_popular(read):
    assert (np.diff(read("a: \nb *:\nc **:\nd ***:").popularity) > 0).all()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("a bat: wigs", '"wigs" is not a tag'),
        ("a bat: @tiny", '"@tiny" is not a tag'),
        ("a bat wings", "Expected"),
        ("a bat ****: wings", "Expected"),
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


def test_the_pack_answers_every_question_for_every_thing(pack):
    assert len(pack.things) >= 1500
    assert 250 <= len(pack.questions) <= 400
    assert len(np.unique(pack.cells.keys)) == len(pack.things) * len(pack.questions)
    assert set(np.unique(pack.cells.yes)) == {answer.value for answer in Answer}
    assert (pack.cells.yes + pack.cells.no == 1).all()
    assert "Is it bigger than a breadbox?" in [question.name for question in pack.questions]


def test_names_and_questions_are_unique(pack):
    keys = Counter(thing_key(name) for thing in pack.things for name in (thing.name, *thing.other_names))
    keys.update(question_key(question.name) for question in pack.questions)
    assert [key for key, count in keys.items() if count > 1] == []


def test_names_and_questions_are_ones_that_a_player_could_type(pack):
    assert [t.name for t in pack.things if thing_key(checked_thing(t.name)) != thing_key(t.name)] == []
    assert [q.name for q in pack.questions if checked_question(q.name) != q.name] == []


def test_no_name_or_question_is_rude(pack):
    texts = [text for item in (*pack.things, *pack.questions) for text in (item.name, *item.other_names)]
    assert [text for text in texts if is_rude(text)] == []


@pytest.mark.parametrize("names", [("man", "woman", "person"), ("puppy", "dog"), ("oak", "tree")])
def test_things_that_players_think_of_differently_do_not_share_a_row(pack, names):
    rows = {thing_key(name): thing.name for thing in pack.things for name in (thing.name, *thing.other_names)}
    assert len({rows[thing_key(name)] for name in names}) == len(names)


def test_any_two_things_differ_clearly_on_two_questions(pack, yes):
    def count(one, other):
        return one.astype(np.float32) @ other.astype(np.float32).T

    # Yes against no or probably not, and probably against no.
    clear = count(yes == 1, yes <= 0.25) + count(yes == 0.75, yes == 0)
    alike = np.argwhere(np.triu(clear + clear.T < 2, 1))
    assert [(pack.things[one].name, pack.things[other].name) for one, other in alike] == []


def test_every_question_is_a_yes_for_something(pack, yes):
    assert [pack.questions[at].starter for at in np.flatnonzero(yes.max(axis=0) < 1)] == []


def test_what_is_bigger_than_one_size_is_not_smaller_than_the_size_below(pack, yes):
    tags = [question.starter for question in pack.questions]
    steps = ["overcoin", "breadbox", "overperson", "overcar", "overhouse", "overcity"]
    rising = np.diff(yes[:, [tags.index(step) for step in steps]]).max(axis=1) > 0
    assert [pack.things[at].name for at in np.flatnonzero(rising)] == []


def test_the_most_popular_things_are_guessed_from_the_packs_own_answers(pack, yes):
    cells = pack.cells
    weighed = Cells(
        cells.thing, cells.question, cells.yes * tuning.STARTER_WEIGHT, cells.no * tuning.STARTER_WEIGHT
    )
    odds = AnswerModel.fit(weighed, pack.popularity, np.ones(len(pack.questions), bool))
    tree = grow(odds)

    def is_guessed(secret):
        transcript = []
        while move := next_move(odds, tree, transcript):
            if isinstance(move, Guess) and move.thing == secret:
                return True
            if isinstance(move, Ask):
                transcript.append(Asked(move.question, Answer(float(yes[secret, move.question]))))
            else:
                transcript.append(Missed(move.thing))
        return False

    favourites = np.flatnonzero(pack.popularity == pack.popularity.max())
    assert [pack.things[at].name for at in favourites if not is_guessed(at)] == []
