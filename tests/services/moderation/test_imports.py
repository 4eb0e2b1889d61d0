from pathlib import Path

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
    await app.imports.merge(OWNER, "b.csv", b"thing,Can it fly?\nowl,yes\n")
    assert await belief(app, "owl", "Can it fly?") is Answer.MAYBE
    await app.imports.merge(OWNER, "b.csv", b"thing,Can it fly?\nowl,yes\n", "corrections")
    assert await belief(app, "owl", "Can it fly?") is Answer.YES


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
    "spoil", [lambda data: data[: len(data) // 2], lambda data: data.replace(b'"format": 2', b'"format": 99')]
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
    await app.repairs.rename(Moderator(OWNER, 1), "thing", "a car", "a van")
    await app.repairs.remove(Moderator(OWNER, 1), "thing", "a van")
    await app.repairs.rename(Moderator(OWNER, 1), "thing", "a bird", "a crow")
    await app.repairs.rename(Moderator(OWNER, 1), "thing", "a crow", "an owl")
    report = await app.imports.merge(OWNER, "a.csv", b"thing,Can it fly?\ncrow,yes\ncar,no\n")
    assert report.changes == ["1 answer added to what is known, as more people's answers"]
    assert report.notes == ["Left out, as a moderator removed it here: a car"]


async def test_an_entry_can_still_be_undone_after_an_import_touches_its_cell(app):
    await app.imports.merge("elsewhere", "a.csv", b"thing,Can it fly?\nowl,yes\nowl,yes\n")
    await app.imports.merge(OWNER, "a.csv", b"thing,Can it fly?\nowl,yes\n")
    wrong = await app.repairs.correct(Moderator(OWNER, 1), "owl", "Can it fly?", Answer.NO)
    await app.imports.merge(OWNER, "other.json", await export(app, "elsewhere"))
    await app.history.undo(OWNER, wrong.entry)
    assert await belief(app, "owl", "Can it fly?") is Answer.YES


async def test_a_tree_with_its_no_branches_first_shows_sample_paths_and_can_be_swapped(app):
    tree = b"Q:Does it have wings?\nQ:Does it have a shell?\nA:a worm\nA:a snail\nA:a sparrow\n"
    upload, preview = await app.imports.propose(OWNER, "tree.txt", tree)
    assert "a sparrow: Does it have wings? no" in preview.notes
    done = await app.imports.confirm(OWNER, 1, upload, preview.other_way)
    assert "a snail: Does it have wings? no; Does it have a shell? yes" in done.notes
    assert await belief(app, "sparrow", "Does it have wings?") is Answer.YES
    assert (await play(app, "a snail", saying_yes_to("Does it have a shell?"))).turns[2].text == "a snail"


async def test_an_import_sways_nobodys_games(app):
    await app.imports.merge(
        OWNER, "a.txt", b"Q:Is it big?\nA:a bus\nQ:Is it red?\nA:a bus\nA:a bus\n", user_id=1
    )
    await app.imports.merge(OWNER, "b.csv", b"thing,Is it big?\nvan,yes\n", user_id=1)
    game = await play(app, "a van", lambda question: Answer.MAYBE, user=1)
    assert [turn.text for turn in game.turns if turn.is_guess] == ["a bus", "a van"]


@pytest.mark.parametrize(
    ("file", "names"), [("cp1251.csv", "собака"), ("cp1253.csv", "σκύλος"), ("gbk.csv", "狗")]
)
async def test_a_table_in_a_legacy_encoding_keeps_its_letters(app, file, names):
    await app.imports.merge(OWNER, file, (Path(__file__).parents[2] / "fixtures/tables" / file).read_bytes())
    assert names in (await export(app)).decode()
