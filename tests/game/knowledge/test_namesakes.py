"""A later pack gains a thing that a server has taught."""

import pytest

from bot.game.knowledge.changes import Edit
from bot.game.knowledge.knowledge import Knowledge
from bot.game.knowledge.refs import starter_ref, taught_ref
from tests.game.knowledge.logs import add, edits, says
from tests.game.tables import pack_of

PACK = pack_of(
    [[1, 1, 0], [1, 0, 0], [0, 0, 1]],
    names=["a jaguar", "a dog", "a bus"],
    questions=["Is it alive?", "Is it wild?", "Has it wheels?"],
    released_things=frozenset({"a dog", "a bus"}),
)
ANIMAL = {starter_ref(f"tag{n}"): share for n, share in enumerate([1, 1, 0])}
CAR = {question: 1 - share for question, share in ANIMAL.items()}


@pytest.fixture(params=["a jaguar", taught_ref("a jaguar", 1)], ids=["format 1", "format 2"])
def ref(request):
    return request.param


def names(log):
    things = Knowledge(PACK, log).things
    return [things[index].name for index in things]


def test_they_become_one_if_their_answers_agree(ref):
    knowledge = Knowledge(PACK, [says(1, ref, ANIMAL, add(ref, "a jaguar"))])
    assert knowledge.things.count == 3
    assert knowledge.things.at(ref) == knowledge.things.find("jaguar") == 0
    assert knowledge.cells([0]).yes.tolist() == [4, 4, 0]


def test_they_stay_apart_if_their_answers_differ_and_the_taught_one_keeps_the_name(ref):
    log = [says(1, ref, CAR, add(ref, "a jaguar"))]
    assert names(log) == ["a jaguar (the usual one)", "a dog", "a bus", "a jaguar"]
    assert Knowledge(PACK, log).things.find("jaguar") == 3


@pytest.mark.parametrize("answers", [ANIMAL, CAR])
def test_renaming_or_removing_the_taught_one_never_touches_the_packs(ref, answers):
    taught = says(1, ref, answers, add(ref, "a jaguar"))
    renamed = names([taught, edits(Edit("thing", "rename", ref, ["a Jaguar car"]))])
    assert renamed == ["a jaguar", "a dog", "a bus", "a Jaguar car"]
    assert names([taught, edits(Edit("thing", "remove", ref))]) == ["a jaguar", "a dog", "a bus"]


def test_once_they_are_one_a_repair_is_to_both(ref):
    taught, both = says(1, ref, ANIMAL, add(ref, "a jaguar")), starter_ref("a jaguar")
    assert names([taught, edits(Edit("thing", "rename", both, ["a big cat"]))]) == [
        "a big cat",
        "a dog",
        "a bus",
    ]
    assert names([taught, edits(Edit("thing", "remove", both))]) == ["a dog", "a bus"]


def test_a_name_that_a_moderator_gave_to_another_starter_thing_stays_with_it():
    log = [edits(Edit("thing", "rename", "a bus", ["a jaguar"]))]
    assert names(log) == ["a jaguar (the usual one)", "a dog", "a jaguar"]


def test_a_taught_question_becomes_the_packs_of_the_same_wording():
    knowledge = Knowledge(
        PACK, [says(1, "a dog", {"Is it wild?": 1}, add("Is it wild?", "Is it wild?", "question"))]
    )
    assert knowledge.questions.count == 3
    assert knowledge.cells([1]).yes.tolist() == [3, 1, 0]
