import pytest
from hypothesis import given

from bot.formats.knowledge.read_write import read_knowledge, write_knowledge
from bot.game.play.answers import Answer
from bot.refusal import Refusal
from tests.formats.knowledge.snapshots import answers, bundle_of, names, seeded, snapshots


@seeded
@given(snapshots())
def test_a_table_reads_back_with_the_same_names_and_the_nearest_answers(snapshot):
    back = read_knowledge(write_knowledge(snapshot, "csv", title="")).snapshot
    assert (names(back.things), names(back.questions)) == (names(snapshot.things), names(snapshot.questions))
    shares = {cell: Answer.nearest(yes / (yes + no)).value for cell, (yes, no) in answers(snapshot).items()}
    assert answers(back) == {cell: (share, 1 - share) for cell, share in shares.items()}


def test_an_export_is_plain_words():
    snapshot = bundle_of("thing,is it big,can it fly\ndog,y,\ndog,0.5,\n")
    assert (
        write_knowledge(snapshot, "csv", title="") == b"thing,Is it big?,Can it fly?\r\na dog,probably,\r\n"
    )


@pytest.mark.parametrize(
    ("cell", "share"),
    [("YES", 1), ("y", 1), ("True", 1), ("1.0", 1), ("Probably  not.", 0.25), ("maybe", 0.5), ("0", 0)],
)
def test_each_spelling_of_an_answer_counts_as_one_person(cell, share):
    assert answers(bundle_of(f"thing,Attic?\ndog,{cell}\n")) == {("a dog", "Attic?"): (share, 1 - share)}


def test_rows_of_one_thing_and_columns_of_one_question_are_summed():
    snapshot = bundle_of("Is it big?;Thing;is it big\nyes;dog;\nno;A DOG!;probably\n?;cat;\n")
    assert answers(snapshot) == {("a dog", "Is it big?"): (1.75, 1.25)}
    assert (names(snapshot.things), list(snapshot.popularity), snapshot.tree) == (
        ["a dog", "a cat"],
        [1, 1],
        None,
    )


def test_remarks_and_row_numbers_are_left_out_with_a_note():
    imported = read_knowledge(b",thing,Is it big?,Remarks\n0,dog,no,checked\n1,cat,no,\n")
    assert names(imported.snapshot.questions) == ["Is it big?"]
    assert '"Remarks"' in imported.notes[0]


@pytest.mark.parametrize(
    "data",
    [
        b"id,animal,flies,swims\n1,owl,1,0\n2,cat,0,0\n3,eel,0,1\n",
        b"animal,flies,id,swims\ncat,0,2.0,0\neel,0,3.0,1\nowl,1,1.0,0\n",
    ],
)
def test_row_numbers_under_a_heading_are_left_out_too(data):
    imported = read_knowledge(data)
    assert len(imported.snapshot.questions) == 2 and '"id"' in imported.notes[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("thing,Big?\ndog,yes\n\ncat,yse\n", 'Line 4: "yse" under "Big\\?" is not an answer'),
        ("thing,big\ndog,1\ncat,5\n", 'Line 3: "5"'),
        ("thing,gross\nHund,ja\n", 'Line 2: "ja"'),
        ("thing,Big?\n,yes\n", "Line 2: the name is empty"),
        ("thing,Big?\nhttps://example.com,yes\n", "Line 2: the name holds a link"),
        ("thing,Is it discord.gg/abc?\ndog,yes\n", "Line 1, column 2: the question holds a link"),
        (f"thing,Big?\n{'x' * 300},yes\n", "Line 2: .* longer than"),
        ("thing,thing\ndog,cat\n", "has 2"),
        ("animal,colour,Big?\ndog,brown,yes\n", 'headed "thing"'),
    ],
)
def test_a_fault_is_refused_with_its_line(text, message):
    with pytest.raises(Refusal, match=message):
        bundle_of(text)


def test_a_table_too_large_to_import_is_not_exported(monkeypatch):
    monkeypatch.setattr("bot.formats.knowledge.answer_table.MAX_TEXT_BYTES", 10)
    with pytest.raises(Refusal, match="Export JSON"):
        write_knowledge(bundle_of("thing,Big?\ndog,yes\n"), "csv", title="")


@pytest.mark.parametrize(
    "text",
    ["animal,Wings?\nowl,1\nworm,0\n", ",Wings?\nowl,1\nworm,0\n", ",wings,name\n7,y,owl\n8,n,worm\n"],
)
def test_the_one_column_of_names_is_the_things_whatever_its_heading(text):
    assert answers(bundle_of(text)) == {("an owl", "Wings?"): (1, 0), ("a worm", "Wings?"): (0, 1)}
