import pytest
from hypothesis import given

from bot.formats.knowledge.read_write import read_knowledge, write_knowledge
from bot.refusal import Refusal
from bot.text.validate import MAX_NAME, MAX_QUESTION
from tests.formats.knowledge.snapshots import PETS, answers, bundle_of, chain_of, names, seeded, snapshots


def leaves(snapshot):
    by_leaf = {}
    for thing, leaf in zip(snapshot.things, snapshot.tree.leaf, strict=True):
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
    snapshot = bundle_of(text)
    assert answers(snapshot) == {
        ("a dog", "Is it alive?"): (1, 0),
        ("a dog", "Does it bark?"): (1, 0),
        ("a cat", "Is it alive?"): (1, 0),
        ("a cat", "Does it bark?"): (0, 1),
        ("a car", "Is it alive?"): (0, 1),
    }
    assert [list(column) for column in vars(snapshot.tree).values()] == [
        [0, 1, -1, -1, -1],
        [1, 2, -1, -1, -1],
        [4, 3, -1, -1, -1],
        [2, 3, 4],
    ]


def test_leaves_of_one_name_are_one_thing_and_the_tree_is_not_kept():
    snapshot = bundle_of(PETS.replace("car", "A Dog"))
    assert answers(snapshot)["a dog", "Is it alive?"] == (1, 1)
    assert (list(snapshot.popularity), snapshot.tree) == ([2, 1], None)


@seeded
@given(snapshots())
def test_no_thing_is_lost_and_shared_leaves_stay_shared(snapshot):
    back = read_knowledge(write_knowledge(snapshot, "qa", title="")).snapshot
    assert sorted(names(back.things)) == sorted(names(snapshot.things))
    assert set(names(back.questions)) <= set(names(snapshot.questions))
    assert not snapshot.things or leaves(back) == leaves(snapshot)


def test_a_tree_over_a_thousand_deep_goes_out_and_comes_back():
    data = write_knowledge(chain_of(1200), "qa", title="")
    assert write_knowledge(read_knowledge(data).snapshot, "qa", title="") == data
    assert data.count(b"A:") == 1201


def test_odd_entries_are_noted_and_cost_only_themselves():
    imported = read_knowledge(
        f"Q:?\nA:http://example.com\nQ:Is it {'very ' * 99}big?\nA:{'long ' * 99}\nA:cat\n".encode()
    )
    snapshot = imported.snapshot
    assert [note.split()[-1] for note in imported.notes] == ["1.", "2.", "3.", "4."]
    assert len(snapshot.things[0].name) <= MAX_NAME
    assert len(snapshot.questions[0].name) <= MAX_QUESTION
    assert (len(snapshot.things), len(snapshot.cells), snapshot.tree) == (2, 2, None)


def test_escapes_left_by_a_web_site_are_undone():
    snapshot = bundle_of("Q:Isn''t it &quot;R&D&quot; work?\nA:dog\nA:cat")
    assert names(snapshot.questions) == ['Isn\'t it "R&D" work?']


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
