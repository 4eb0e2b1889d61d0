import json

import pytest

from bot.game.play.answers import Answer
from tests.services.histories import IN_PACK, MODERATOR, pack_of, use_pack
from tests.services.players import OWNER, export, known


@pytest.fixture(autouse=True)
async def taught(app, monkeypatch):
    use_pack(monkeypatch, pack_of())
    await app.imports.merge(OWNER, "a.csv", b"thing,Is it cosy?,Does it hum?\ncat,yes,no\nsort 3,no,\n")


async def test_json_lists_everything_but_holds_the_starters_answers_only_when_asked(app):
    things, questions, answers = known(await export(app))
    assert (len(things), len(questions), len(answers)) == (9, 8, 3)
    assert (
        known(await export(app, with_starter=True))[2].keys()
        == known(await export(app, format="csv"))[2].keys()
    )
    assert json.loads(await export(app))["format"] == 2


@pytest.mark.parametrize("format", ["json", "csv"])
async def test_what_was_taught_includes_a_starter_thing_merged_into_a_taught_one(app, format):
    await app.repairs.merge(MODERATOR, "thing", "a sort 0", "a cat")
    cells = known(await export(app, format=format, taught_only=True))[2]
    assert (
        len([cell for cell in cells if cell[0] == "a cat"])
        == len((await app.repairs.beliefs(OWNER, "cat")).answers)
        > 6
    )


@pytest.mark.parametrize("options", [{}, {"with_starter": True}, {"format": "csv"}])
async def test_what_was_taught_is_no_more_after_a_reset_and_an_import(app, options):
    for thing in [*IN_PACK][:7]:
        await app.repairs.correct(MODERATOR, thing, "Does it have mark 4?", Answer.MAYBE)
    before, saved = known(await export(app, taught_only=True)), await export(app, **options)
    await app.history.reset(OWNER, await app.history.newest(OWNER))
    await app.imports.merge(OWNER, "saved", saved)
    assert known(await export(app, taught_only=True)) == before
    assert len(before[2]) == 10


@pytest.mark.parametrize("taught_only", [False, True])
@pytest.mark.parametrize("format", ["outline", "dot"])
async def test_a_drawing_shows_what_was_taught_wherever_it_is_cut(app, format, taught_only):
    drawing = (await export(app, format=format, depth=1, taught_only=taught_only)).decode()
    assert all(each in drawing for each in ("a cat", "Is it cosy?", "Does it hum?"))
    assert format != "outline" or "Is it cosy? Yes: a cat. No: a sort 3." in drawing
