import pytest

from bot.game.play.answers import Answer
from bot.refusal import Refusal
from bot.services.moderation.repairs import Moderator
from tests.services.players import OWNER, World, export, play, saying_yes_to

CLASSIC = b"Q:Is it an animal?\nQ:Can it fly?\nA:a bird\nA:a lion\nA:a car\n"


async def belief(app, thing, question):
    return dict((await app.repairs.beliefs(OWNER, thing)).answers)[question]


async def test_an_export_edited_in_a_spreadsheet_corrects_what_was_changed(app):
    await app.imports.merge(OWNER, "a.csv", b"thing,Can it fly?\n" + b"owl,no\n" * 9 + b"cat,no\n")
    table = await export(app, format="csv")
    assert not (await app.imports.merge(OWNER, "same.csv", table)).changes
    report = await app.imports.merge(OWNER, "edited.csv", table.replace(b"owl,no", b"owl,yes"))
    assert report.changes == ["1 answer corrected, in place of what is known"]
    assert "an owl: Can it fly? yes, not no" in report.notes
    assert await belief(app, "owl", "Can it fly?") is Answer.YES


async def test_another_persons_table_is_added_to_what_is_known(app):
    one, other = World.random(20, 5, seed=1), World.random(20, 5, seed=2)
    for world in (one, other):
        await app.imports.merge(OWNER, "person.csv", world.table())
    disputed = min(one.facts["a sort 0"] ^ other.facts["a sort 0"])
    assert await belief(app, "a sort 0", disputed) is Answer.MAYBE


async def test_the_importer_can_say_how_a_table_is_meant(app):
    await app.imports.merge(OWNER, "a.csv", b"thing,Can it fly?\nowl,no\n")
    await app.imports.merge(OWNER, "b.csv", b"thing,Can it fly?\nowl,yes\n", "answers")
    assert await belief(app, "owl", "Can it fly?") is Answer.MAYBE


async def test_a_classic_tree_plays_as_it_is_written(app):
    await app.imports.merge(OWNER, "tree.txt", CLASSIC)
    game = await play(app, "a lion", saying_yes_to("Is it an animal?"))
    assert [turn.text for turn in game.turns] == ["Is it an animal?", "Can it fly?", "a lion"]


async def test_an_old_export_takes_nothing_from_what_was_learned_since(app):
    await app.imports.merge(OWNER, "tree.txt", CLASSIC)
    old = await export(app)
    await World({"a lion": {"Is it an animal?"}}).game(app, "a lion")
    newer = await export(app)
    await app.imports.merge(OWNER, "old.json", old)
    assert await export(app) == newer != old


@pytest.mark.parametrize(
    "spoil", [lambda data: data[: len(data) // 2], lambda data: data.replace(b'"format": 1', b'"format": 99')]
)
async def test_a_cut_off_or_newer_export_is_refused_and_changes_nothing(app, spoil):
    await app.imports.merge(OWNER, "tree.txt", CLASSIC)
    before = await export(app)
    with pytest.raises(Refusal, match=r"cut off|newer"):
        await app.imports.merge(OWNER, "bad.json", spoil(before))
    assert await export(app) == before


async def test_a_second_confirmation_imports_nothing_more(app):
    upload, _ = await app.imports.propose(OWNER, "tree.txt", CLASSIC)
    await app.imports.confirm(OWNER, 1, upload)
    with pytest.raises(Refusal, match="has been done"):
        await app.imports.confirm(OWNER, 1, upload)


async def test_an_import_does_not_bring_back_what_a_moderator_removed_or_renamed(app):
    await app.imports.merge(OWNER, "tree.txt", CLASSIC)
    old = await export(app)
    await app.repairs.remove(Moderator(OWNER, 1), "thing", "a car")
    await app.repairs.rename(Moderator(OWNER, 1), "thing", "a bird", "an owl")
    report = await app.imports.merge(OWNER, "old.json", old)
    assert not report.changes
    assert report.notes == ["Left out, as a moderator removed it here: a car"]


async def test_an_entry_can_still_be_undone_after_an_import_touches_its_cell(app):
    await app.imports.merge("elsewhere", "a.csv", b"thing,Can it fly?\nowl,yes\nowl,yes\n")
    await app.imports.merge(OWNER, "a.csv", b"thing,Can it fly?\nowl,yes\n")
    wrong = await app.repairs.correct(Moderator(OWNER, 1), "owl", "Can it fly?", Answer.NO)
    await app.imports.merge(OWNER, "other.json", await export(app, "elsewhere"))
    await app.history.undo(OWNER, wrong.entry)
    assert await belief(app, "owl", "Can it fly?") is Answer.YES
