"""Undo, review, reset, history and rename do what they say, whatever happened in between."""

import pytest

from tests.chat.server import text
from tests.services.players import World, play, saying_yes_to, teach

TABLE = b"thing,Can it fly?,Is it metal?\nowl,yes,no\nplane,yes,yes\nspoon,no,yes\n"


async def imported(server, data):
    preview = await server.mod("import", file=("upload.csv", data))
    await server.moderator.click(preview, label="Import")
    return preview


async def taught(server, thing):
    """With a question, if there is anything to tell it from."""
    await server.teach(thing, f"Is it like {thing}?" if await server.things() else None)


async def held(server, thing):
    await server.mod("review", **{"every-lesson": True})
    await taught(server, thing)
    await server.mod("review", **{"every-lesson": False})


async def answers(server, thing):
    return (await server.app.repairs.beliefs(server.owner, thing)).answers


async def test_a_lesson_with_follow_ups_is_one_line_and_one_undo(server):
    await imported(server, World.random(6, 2).table())
    app, owner, before = server.app, server.owner, await server.things()
    asked = (f"Does it have spot {n}?" for n in range(9))
    game = await play(app, "", saying_yes_to(), owner)
    await teach(app, game, "a kite", lambda text: saying_yes_to(text)(text), lambda _: next(asked), 1, owner)
    assert await app.history.newest(owner) > 2
    [lesson] = [line for line in text(await server.mod("history")).split("\n") if "kite" in line]
    assert lesson.startswith("`2`") and "spot 0" in lesson and "spot 1" in lesson
    await server.mod("undo", entry=2)
    assert await server.things() == before


@pytest.mark.parametrize("later", ["nothing", "rename", "remove"])
async def test_a_rename_is_not_undone_once_its_old_name_is_used_again(server, later):
    await server.teach("a bat")
    renamed = await server.mod("thing rename", thing="bat", name="a racket")
    await server.teach("a bat", "Can it fly?")
    if later != "nothing":
        await server.mod(
            f"thing {later}", thing="bat", **({"name": "a vampire"} if later == "rename" else {})
        )
    before = await server.things()
    refusal = await server.moderator.click(renamed, label="Undo")
    assert "the old name was used again" in text(refusal.response)
    assert await server.things() == before


async def test_undoing_an_import_takes_a_thing_that_a_game_has_kept_with_no_answers(server):
    reply = await imported(server, TABLE)
    await World({"an owl": {"Can it fly?"}}).game(server.app, "an owl", owner=server.owner)
    await server.moderator.click(reply, label="Undo")
    assert await server.things() == []


async def test_undoing_an_import_says_which_things_stay(server):
    await imported(server, b"thing,Can it fly?\nrock,no\n")
    reply = await imported(server, TABLE)
    await World({"an owl": {"Can it fly?"}}).game(server.app, "an owl", owner=server.owner)
    await server.moderator.click(reply, label="Undo")
    assert "I still know: an owl" in text(reply)


@pytest.mark.parametrize("label", ["Reject", "Reject this and the 1 after it"])
async def test_rejecting_what_another_moderator_approved_says_so_and_offers_undo(server, label):
    await held(server, "a boat")
    await held(server, "a kettle")
    first, second = await server.mod("review"), await server.mod("review")
    await server.moderator.click(first, label="Approve")
    await server.moderator.click(second, label=label)
    assert "already approved" in text(second) and await server.things() == ["a kettle"]
    await server.moderator.click(second, label="Undo")
    assert await server.things() == []


async def test_approving_what_another_moderator_rejected_says_so_and_offers_to_overrule(server):
    await held(server, "a kettle")
    first, second = await server.mod("review"), await server.mod("review")
    await server.moderator.click(first, label="Reject")
    await server.moderator.click(second, label="Approve")
    assert "already rejected" in text(second) and await server.things() == []
    await server.moderator.click(second, label="Approve it after all")
    assert await server.things() == ["a kettle"]


async def test_a_lesson_given_after_resets_prompt_is_kept_whole(server):
    await imported(server, World.random(40, 12).table())
    prompt = await server.mod("reset")
    await server.teach("a kite", "Can it fly?")
    given = await answers(server, "a kite")
    await server.moderator.click(prompt, label="Erase it all")
    assert await server.things() == ["a kite"] and "I kept 1 entry" in text(prompt)
    assert len(given) > 3 and sorted(await answers(server, "a kite")) == sorted(given)


async def test_what_was_approved_after_resets_prompt_is_kept_and_what_was_approved_before_is_not(server):
    await held(server, "a kettle")
    await imported(server, TABLE + b"shit,no,no\n")
    await held(server, "a boat")
    await server.moderator.click(await server.mod("review"), label="Approve")
    through = await server.app.history.newest(server.owner)
    for _ in range(2):
        await server.moderator.click(await server.mod("review"), label="Approve")
    assert "I kept 2 entries" in await server.app.history.reset(server.owner, through)
    assert [name.removeprefix("a ") for name in await server.things()] == ["kettle", "shit"]
    assert len(await answers(server, "shit")) == 2


async def test_history_finds_a_thing_that_is_held_undone_or_imported(server):
    await server.teach("a dog")
    await server.mod("undo", entry=1)
    await held(server, "a kettle")
    await imported(server, TABLE)
    assert "taught a dog" in text(await server.mod("history", thing="dog"))
    assert "*(held)*" in text(await server.mod("history", thing="kettle"))
    assert "3 new things" in text(await server.mod("history", thing="owl"))
    assert "I know no thing" in text(await server.mod("history", thing="zebra"))


async def test_a_name_loses_the_question_mark_that_it_is_typed_with(server):
    await server.teach("a flumph")
    assert "already" in text(await server.mod("thing rename", thing="flumph", name="a flumph?"))
    await server.mod("thing rename", thing="flumph", name="the Flumph?")
    assert await server.things() == ["the Flumph"]
