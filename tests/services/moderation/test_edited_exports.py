"""An export knows the moment that it was taken from, and importing it applies just what was edited since."""

import csv
import io
import json

import pytest

from bot.game.play.answers import Answer
from bot.refusal import Refusal
from bot.services.app import open_app
from tests.formats.files.samples import xlsx
from tests.services.histories import IN_PACK, MODERATOR, WORLD, in_memory, pack_of, summed_afresh, use_pack
from tests.services.players import OWNER, export, play_and_teach, saying_yes_to

FLIES, SWIMS = "Can it fly?", "Can it swim?"
ONE_CORRECTION = ["1 answer corrected, in place of what is known"]


@pytest.fixture(autouse=True)
async def pets(app, monkeypatch):
    use_pack(monkeypatch, pack_of())
    table = f"thing,{FLIES},{SWIMS}\n" + "owl,no,no\n" * 30 + "cat,no,no\nduck,yes,yes\n"
    await app.imports.merge(OWNER, "pets.csv", table.encode())


async def table(app, **options):
    return [*csv.reader(io.StringIO((await export(app, format="csv", **options)).decode("utf-8-sig")))]


def saved(rows, encoding="utf-8", **dialect):
    csv.writer(out := io.StringIO(), **dialect).writerows(rows)
    return out.getvalue().encode(encoding)


def put(rows, thing, question, word):
    next(row for row in rows if row[0] == thing)[rows[0].index(question)] = word


async def imported(app, data, way=None):
    return await app.imports.merge(OWNER, "file", data, way)


async def belief(app, thing, question):
    return dict((await app.repairs.beliefs(OWNER, thing)).answers)[question]


async def later_work(app):
    await app.repairs.correct(MODERATOR, "a cat", SWIMS, Answer.YES)
    await app.repairs.correct(MODERATOR, "an owl", SWIMS, Answer.PROBABLY)
    await app.repairs.merge(MODERATOR, "thing", "a sort 1", "a duck")
    await WORLD.game(app, "a sort 12")


@pytest.mark.parametrize(
    "save",
    [
        saved,
        lambda rows: saved(rows, "utf-16", delimiter=";", quoting=csv.QUOTE_ALL),
        lambda rows: saved([rows[0], *sorted(rows[1:], reverse=True)]),
        lambda rows: saved([rows[0], *(row for row in rows if row[0] == "an owl")]),
        lambda rows: saved([row[:0:-1][:4] + row[:1] for row in rows]),
        xlsx,
    ],
    ids=["as it was", "resaved", "sorted", "filtered", "columns moved and deleted", "as a workbook"],
)
async def test_only_the_edited_cell_of_an_old_table_applies(app, save):
    rows = await table(app)
    await later_work(app)
    things, questions, cells = await in_memory(app)
    assert (await imported(app, save(rows))).changes == []
    put(rows, "an owl", FLIES, "yes")
    assert (await imported(app, save(rows))).changes == ONE_CORRECTION
    assert await in_memory(app) == (things, questions, cells | {("an owl", FLIES): (20, 0)})
    assert (await imported(app, save(rows))).changes == []


async def test_any_number_of_edits_are_corrections(app):
    rows = await table(app, taught_only=True)
    for row in rows[1:]:
        row[1:3] = ["probably", "probably"]
    assert (await imported(app, saved(rows))).changes == ["6 answers corrected, in place of what is known"]


async def test_edits_can_be_taken_as_more_answers(app):
    put(rows := await table(app), "a cat", FLIES, "yes")
    assert len((await imported(app, saved(rows), "answers")).changes) == 1
    assert await belief(app, "a cat", FLIES) is Answer.MAYBE


async def test_rows_and_columns_that_were_added_are_new(app):
    rows = [[*row, ""] for row in await table(app, taught_only=True)]
    rows[0][-1], rows[1][-1] = "Does it hoot?", "yes"
    rows += [["a goose", *rows[3][1:]], ["a cod", "no", "yes", "", ""]]
    report = await imported(app, saved(rows))
    assert report.changes == ["2 new things (a goose, a cod)", "1 new question", "5 new answers"]


async def test_a_cell_that_does_not_apply_is_blank(app):
    header, *rows = await table(app)
    marks = {row[0]: row[header.index("Does it have mark 1?")] for row in rows}
    assert all(bool(marks[thing]) == ("Does it have mark 0?" in IN_PACK[thing]) for thing in IN_PACK)


async def test_an_edit_reaches_its_thing_though_another_has_taken_the_name(app):
    put(rows := await table(app), "a cat", FLIES, "yes")
    await app.repairs.rename(MODERATOR, "thing", "a cat", "a lynx")
    await app.repairs.rename(MODERATOR, "thing", "an owl", "a cat")
    await app.repairs.rename(MODERATOR, "question", FLIES, "Does it fly?")
    await imported(app, saved(rows))
    assert [await belief(app, each, "Does it fly?") for each in ("a lynx", "a cat")] == [
        Answer.YES,
        Answer.NO,
    ]


@pytest.mark.parametrize("change", [lambda heading: heading[:-5], str.lower])
async def test_a_changed_export_heading_is_refused(app, change):
    rows = await table(app)
    rows[0][-1] = change(rows[0][-1])
    with pytest.raises(Refusal, match="has been changed"):
        await imported(app, saved(rows))


async def test_an_older_json_never_undoes_a_correction(app):
    old = await export(app)
    await app.repairs.correct(MODERATOR, "an owl", FLIES, Answer.YES)
    assert (await imported(app, old)).changes == []
    # Not even when nothing says where it is from.
    assert (await imported(app, json.dumps(json.loads(old) | {"stamp": ""}).encode())).changes == []
    assert await belief(app, "an owl", FLIES) is Answer.YES


@pytest.mark.parametrize("format", ["json", "csv"])
async def test_an_old_export_brings_back_no_name_and_nothing_undone(app, format):
    await app.repairs.rename(MODERATOR, "thing", "a cat", "a lynx")
    await app.repairs.rename(MODERATOR, "thing", "a duck", "a swan")
    entry = (await imported(app, f"thing,{FLIES}\nbee,yes\n".encode())).entry
    old = await export(app, format=format)
    await app.repairs.remove(MODERATOR, "thing", "a lynx")
    await app.repairs.rename(MODERATOR, "thing", "a swan", "a goose")
    await app.history.undo(OWNER, entry)
    assert (await imported(app, old)).changes == []


@pytest.mark.parametrize("with_starter", [False, True])
async def test_only_the_edits_to_an_old_json_apply(app, with_starter):
    top = json.loads(await export(app, with_starter=with_starter))
    await later_work(app)
    things, questions, cells = await in_memory(app)
    owl, cat = (next(each for each in top["things"] if each["name"] == name) for name in ("an owl", "a cat"))
    owl["yes"][0], owl["no"][0], owl["popularity"] = 9, 1, 5
    cat["name"], cat["other_names"] = "a lynx", ["a bobcat"]
    top["removed_things"].append("a sort 2")
    await imported(app, json.dumps(top, indent=2, sort_keys=True).encode())
    after, same_questions, cells_after = await in_memory(app)
    assert after.keys() ^ things.keys() == {"a cat", "a lynx", "a sort 2"}
    assert (after["a lynx"], after["an owl"], same_questions) == ((["a bobcat"], 1), ([], 5), questions)
    assert {cell: now for cell, now in cells_after.items() if cells.get(cell, now) != now} == {
        ("an owl", FLIES): (9, 1)
    }


async def test_an_export_made_beside_a_running_bot_knows_its_moment(app):
    async with open_app(app.config, app.clock, write=False) as reader:
        put(rows := await table(reader), "an owl", FLIES, "yes")
    await later_work(app)
    assert (await imported(app, saved(rows))).changes == ONE_CORRECTION


def later_pack():
    """It has other answers, has dropped a thing, gained a taught one, and reworded its questions."""
    facts = {name: WORLD.facts[name] ^ {"Does it have mark 4?"} for name in [*IN_PACK][:7]}
    return pack_of(facts | {"a sort 12": WORLD.facts["a sort 12"]}, renamed={"a sort 0": "a zero"})


@pytest.mark.parametrize("options", [{}, {"with_starter": True}, {"format": "csv"}])
async def test_an_export_brings_nothing_of_its_pack_to_a_later_one(app, monkeypatch, options):
    old = await export(app, **options)
    use_pack(monkeypatch, later_pack())
    await app.imports.merge("elsewhere", "file", old)
    assert (await imported(app, old)).changes == []
    here, there = await summed_afresh(app), await summed_afresh(app, "elsewhere")
    assert there[:2] == here[:2]
    assert {cell: yes > no for cell, (yes, no) in there[2].items()} == {
        cell: yes > no for cell, (yes, no) in here[2].items()
    }


async def test_all_that_was_taught_survives_a_round_trip_under_a_later_pack(app, monkeypatch):
    await later_work(app)
    await WORLD.game(app, "a sort 0")
    await app.repairs.correct(MODERATOR, "a sort 0", "Does it have mark 4?", Answer.MAYBE)
    await app.repairs.rename(MODERATOR, "thing", "a sort 2", "a two")
    await app.repairs.remove(MODERATOR, "thing", "a sort 3")
    await app.repairs.merge(MODERATOR, "question", "Does it have mark 5?", SWIMS)
    old = await export(app)
    use_pack(monkeypatch, later_pack())
    await app.imports.merge("elsewhere", "file", old)
    assert await summed_afresh(app, "elsewhere") == await summed_afresh(app)


async def test_a_table_restores_its_words_after_a_reset(app):
    await app.repairs.correct(MODERATOR, "a sort 0", "Does it have mark 4?", Answer.MAYBE)
    await app.repairs.rename(MODERATOR, "thing", "a sort 2", "a two")
    await app.repairs.rename(MODERATOR, "question", "Does it have mark 2?", "Is it marked twice?")
    rows = await table(app)
    await app.history.reset(OWNER, await app.history.newest(OWNER))
    await imported(app, saved(rows))
    assert [row[:-1] for row in await table(app)] == [row[:-1] for row in rows]
    assert (await imported(app, saved(rows))).changes == []


async def test_another_servers_newer_export_adds_only_what_is_new(app):
    await app.imports.merge("elsewhere", "first", older := await export(app))
    await later_work(app)
    await app.imports.merge("elsewhere", "second", await export(app))
    assert (await app.imports.merge("elsewhere", "first", older)).changes == []
    assert await in_memory(app, "elsewhere") == await in_memory(app)


@pytest.mark.parametrize("way", [None, "answers"])
@pytest.mark.parametrize("is_reset", [False, True])
async def test_an_edit_to_a_table_is_taken_once_however_often_it_is_imported(app, way, is_reset):
    put(rows := await table(app), "a cat", FLIES, "yes")
    if is_reset:
        await app.history.reset(OWNER, await app.history.newest(OWNER))
    await imported(app, saved(rows), way)
    await app.repairs.correct(MODERATOR, "a cat", FLIES, Answer.PROBABLY_NOT)
    report = await imported(app, saved(rows), way)
    assert report.changes == []
    assert any("imported before: 1 edit" in note for note in report.notes)
    put(rows, "a duck", FLIES, "no")
    assert len((await imported(app, saved(rows), way)).changes) == 1
    assert await belief(app, "a cat", FLIES) is Answer.PROBABLY_NOT


async def test_json_that_is_imported_again_overrules_no_later_repair(app):
    top = json.loads(await export(app))
    owl = next(each for each in top["things"] if each["name"] == "an owl")
    owl["name"], owl["yes"][0] = "a barn owl", 99
    await imported(app, json.dumps(top).encode())
    await app.repairs.rename(MODERATOR, "thing", "a barn owl", "a tawny owl")
    await app.repairs.correct(MODERATOR, "a tawny owl", FLIES, Answer.MAYBE)
    assert (await imported(app, json.dumps(top).encode())).changes == []


async def test_an_edit_is_taken_again_after_an_undo_or_after_another_edit_to_its_cell(app):
    rows = await table(app)
    for word in ("yes", "maybe", "yes"):
        put(rows, "a cat", FLIES, word)
        report = await imported(app, saved(rows))
        assert report.changes == ONE_CORRECTION
    await app.history.undo(OWNER, report.entry)
    assert (await imported(app, saved(rows))).changes == ONE_CORRECTION


@pytest.mark.parametrize("format", ["json", "csv"])
async def test_what_was_reported_waits_for_a_moderator_after_a_reset_and_an_import(app, format):
    await play_and_teach(app, "a zorvite", saying_yes_to("Does it zorv?"), lambda rival: "Does it zorv?")
    knowledge = await app.store.knowledge(OWNER)
    shown = [("question", knowledge.questions.ref(knowledge.questions.find("Does it zorv?")))]
    for item in await app.reports.reportable(OWNER, shown, "a zorvite"):
        await app.reports.report(OWNER, 7, item.code)
    data = await export(app, format=format)
    assert (await imported(app, data)).changes == []
    await app.history.reset(OWNER, await app.history.newest(OWNER))
    await imported(app, data)
    things, questions, _ = await in_memory(app)
    assert "a zorvite" not in things and "Does it zorv?" not in questions and "an owl" in things
    assert await app.history.waiting(OWNER) == 2
    while line := await app.history.held(OWNER, 0):
        await app.history.approve(OWNER, line.id)
    assert await belief(app, "a zorvite", "Does it zorv?") is Answer.YES


async def test_an_edit_that_was_left_out_is_taken_once_its_thing_is_back(app):
    rows = await table(app)
    put(rows, "a cat", FLIES, "yes")
    put(rows, "an owl", FLIES, "yes")
    removal = await app.repairs.remove(MODERATOR, "thing", "a cat")
    assert (await imported(app, saved(rows))).changes == ONE_CORRECTION
    await app.history.undo(OWNER, removal.entry)
    assert (await imported(app, saved(rows))).changes == ONE_CORRECTION
    assert await belief(app, "a cat", FLIES) is Answer.YES


async def test_a_new_name_that_was_in_use_is_taken_once_it_is_free(app):
    top = json.loads(await export(app))
    owl = next(each for each in top["things"] if each["name"] == "an owl")
    owl["name"], owl["yes"][0] = "a bird", 99
    await app.repairs.rename(MODERATOR, "thing", "a duck", "a bird")
    assert (await imported(app, json.dumps(top).encode())).changes == ONE_CORRECTION
    await app.repairs.rename(MODERATOR, "thing", "a bird", "a swan")
    assert (await imported(app, json.dumps(top).encode())).changes == ["1 item renamed"]
