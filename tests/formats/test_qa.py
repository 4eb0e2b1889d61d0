import pytest
from hypothesis import given

from bot.formats.knowledge import read_knowledge, write_knowledge
from bot.game.names import MAX_NAME, MAX_QUESTION
from bot.refusal import Refusal
from tests.formats.bundles import PETS, answers, bundle_of, bundles, chain_of, names, seeded


def leaves(bundle):
    by_leaf = {}
    for thing, leaf in zip(bundle.things, bundle.tree.leaf, strict=True):
        by_leaf.setdefault(leaf, set()).add(thing.name)
    return sorted(map(sorted, by_leaf.values()))


@pytest.mark.parametrize(
    "text",
    [
        PETS,
        PETS.replace(":", ":\n"),
        PETS.replace(":", ":\n").replace("\n", "\r\n\r\n"),
        PETS.replace("Q:", "  q : ").replace("A:", "\ta: "),
        f"My tree\n{PETS}The end",
        f"```text\n{PETS}```\n",
    ],
)
def test_each_leaf_gets_the_answers_of_its_path(text):
    bundle = bundle_of(text)
    assert answers(bundle) == {
        ("a dog", "Is it alive?"): (1, 0),
        ("a dog", "Does it bark?"): (1, 0),
        ("a cat", "Is it alive?"): (1, 0),
        ("a cat", "Does it bark?"): (0, 1),
        ("a car", "Is it alive?"): (0, 1),
    }
    assert [list(column) for column in vars(bundle.tree).values()] == [
        [0, 1, -1, -1, -1],
        [1, 2, -1, -1, -1],
        [4, 3, -1, -1, -1],
        [2, 3, 4],
    ]


def test_leaves_of_one_name_are_one_thing_and_the_tree_is_not_kept():
    bundle = bundle_of(PETS.replace("car", "A Dog"))
    assert answers(bundle)["a dog", "Is it alive?"] == (1, 1)
    assert (list(bundle.popularity), bundle.tree) == ([2, 1], None)


@seeded
@given(bundles())
def test_no_thing_is_lost_and_shared_leaves_stay_shared(bundle):
    back = read_knowledge(write_knowledge(bundle, "qa", title="")).bundle
    assert sorted(names(back.things)) == sorted(names(bundle.things))
    assert set(names(back.questions)) <= set(names(bundle.questions))
    assert not bundle.things or leaves(back) == leaves(bundle)


def test_a_tree_over_a_thousand_deep_goes_out_and_comes_back():
    data = write_knowledge(chain_of(1200), "qa", title="")
    assert write_knowledge(read_knowledge(data).bundle, "qa", title="") == data
    assert data.count(b"A:") == 1201


def test_odd_entries_are_noted_and_cost_only_themselves():
    imported = read_knowledge(
        f"Q:?\nA:http://example.com\nQ:Is it {'very ' * 99}big?\nA:{'long ' * 99}\nA:cat\n".encode()
    )
    bundle = imported.bundle
    assert [note.split()[-1] for note in imported.notes] == ["1.", "2.", "3.", "4."]
    assert len(bundle.things[0].name) <= MAX_NAME
    assert len(bundle.questions[0].name) <= MAX_QUESTION
    assert (len(bundle.things), len(bundle.cells), bundle.tree) == (2, 2, None)


def test_escapes_left_by_a_web_site_are_undone():
    bundle = bundle_of("Q:Isn''t it &quot;R&D&quot; work?\nA:dog\nA:cat")
    assert names(bundle.questions) == ['Isn\'t it "R&D" work?']


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PETS.removesuffix("A:car\n"), "question on line 1 has its no branch"),
        (PETS + "A:bus\n", "Line 6: the tree is already complete"),
        (PETS.replace("A:cat", "cat"), 'Line 4: "cat" should start with Q: or A:'),
    ],
)
def test_a_broken_tree_is_refused_with_its_line(text, message):
    with pytest.raises(Refusal, match=message):
        bundle_of(text)


def test_a_tree_whose_paths_hold_too_many_answers_is_refused():
    with pytest.raises(Refusal, match="too deep"):
        chain_of(5000)
