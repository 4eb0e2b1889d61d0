import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given

from bot.formats.knowledge.read_write import read_knowledge, write_knowledge
from bot.formats.knowledge.stamps.tokens import packed
from bot.refusal import Refusal
from tests.formats.knowledge.snapshots import PETS, answers, bundle_of, seeded, snapshots

EXPORT = write_knowledge(bundle_of(PETS), "json", title="")
DROP = object()


def edited(place, value):
    top = entry = json.loads(EXPORT)
    *path, last = [int(step) if step.isdigit() else step for step in place.split(".")]
    for step in path:
        entry = entry[step]
    if value is DROP:
        del entry[last]
    else:
        entry[last] = value
    return json.dumps(top).encode()


@seeded
@given(snapshots())
def test_export_then_import_loses_nothing(snapshot):
    imported = read_knowledge(write_knowledge(snapshot, "json", title=""))
    back = imported.snapshot
    assert (imported.format, imported.notes) == ("json", [])
    for name in ("things", "questions", "removed_things", "removed_questions"):
        assert getattr(back, name) == getattr(snapshot, name)
    for part in ("cells", "tree"):
        for name, column in vars(getattr(snapshot, part)).items():
            np.testing.assert_array_equal(getattr(getattr(back, part), name), column, strict=True)
    np.testing.assert_array_equal(back.popularity, snapshot.popularity, strict=True)


def test_the_tree_may_be_absent():
    data = write_knowledge(replace(bundle_of(PETS), tree=None), "json", title="")
    assert read_knowledge(data).snapshot.tree is None


def test_an_export_cut_off_anywhere_is_refused_as_cut_off():
    for end in range(1, len(EXPORT.rstrip())):
        with pytest.raises(Refusal, match="cut off"):
            read_knowledge(EXPORT[:end])


def test_answers_may_come_in_any_order():
    snapshot = read_knowledge(edited("things.1.questions", [1, 0])).snapshot
    assert answers(snapshot)["a cat", "Is it alive?"] == (0, 1)
    assert (np.diff(snapshot.cells.keys) > 0).all()


def test_an_answer_of_no_weight_is_no_answer():
    assert ("a dog", "Is it alive?") not in answers(read_knowledge(edited("things.0.yes.0", 0)).snapshot)


def test_an_unknown_key_is_noted():
    (note,) = read_knowledge(edited("things.0.colour", "red")).notes
    assert '"colour"' in note


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        ("format", 3, "newer"),
        ("format", True, "format should be the number 1"),
        ("format", DROP, "not a Breadbox export"),
        ("things", {}, "things should be a list"),
        ("things.1", "cat", "things[1] should be an object"),
        ("things.1.name", 7, "things[1].name should be text"),
        ("things.1.name", "x" * 500, "longer than"),
        ("things.1.name", "\ud800", "empty"),
        ("things.1.other_names", ["discord.gg/abc"], "things[1].other_names[0], the name holds a link"),
        ("things.1.starter", 3, "things[1].starter"),
        ("things.1.popularity", 0, "things[1].popularity"),
        ("things.1.popularity", 1e-80, "things[1].popularity"),
        ("things.1.popularity", DROP, 'things[1] has no "popularity"'),
        *(
            ("things.1.yes.1", bad, "things[1].yes[1]")
            for bad in (float("nan"), -1, 1e30, 10**400, "1", True)
        ),
        *(("things.1.questions.1", bad, "things[1].questions[1]") for bad in (2, -1, 0.5)),
        ("things.1.questions.1", 0, "things[1].questions lists 0 twice"),
        ("things.1.no", [1], "differ in length"),
        ("questions.0.text", DROP, 'questions[0] has no "text"'),
        ("tree", [], "no root"),
        ("tree.0.question", 9, "tree[0].question"),
        ("tree.1.yes", 0, "cycles"),
        ("tree.1.yes", 99, "tree[1].yes"),
        ("tree.1", {"things": []}, "no path from the root leads to tree[2]"),
        ("tree.2", {}, 'tree[2] should have either "question" or "things"'),
        ("tree.2.things", [], "things[0] is at no leaf"),
        ("tree.2.things", [0, 1], "things[1] is at both"),
        ("things.1.picks", -1, "things[1].picks"),
        ("things.1.own", [], "things[1].own should be an object"),
        ("things.1.own", {"questions": [7], "yes": [1], "no": [0]}, "things[1].own.questions[0]"),
        ("things.1.corrected", [2], "things[1].corrected[0]"),
        ("things.1.merged", "a cat", "things[1].merged should be a list"),
        ("questions.0.scope", [{"alive": 1}], "questions[0].scope[0]"),
        ("with_starter", "yes", "with_starter should be true or false"),
        *(
            ("stamp", bad, '"stamp" has been changed')
            for bad in ("x", "é", packed(b"\x09" * 40), packed(b""))
        ),
        ("removed_things", [None], "removed_things[0]"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_fault_is_refused_by_its_place(place, value, message):
    with pytest.raises(Refusal) as refusal:
        read_knowledge(edited(place, value))
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (EXPORT.replace(b'"a cat",', b'"a cat"'), "Line 11, column"),
        (EXPORT.replace(b'"a cat",', b'"a cat","yes":[],'), '"yes" twice'),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"format":' + b"9" * 9000 + b"}", "digits"),
    ],
    ids=range(4),
)
def test_broken_json_is_refused_plainly(data, message):
    with pytest.raises(Refusal, match=message):
        read_knowledge(data)
