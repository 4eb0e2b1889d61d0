"""A player's report hides what a member taught until a moderator decides."""

from types import SimpleNamespace

import pytest

from bot.chat.moderation.reports import report_button
from bot.game.knowledge.refs import starter_ref
from bot.refusal import Refusal
from bot.services.moderation import reports
from tests.chat.server import last, text
from tests.services.histories import pack_of, use_pack
from tests.services.players import World, play, play_and_teach, saying_yes_to

pytestmark = pytest.mark.settings(lessons_per_hour=100)
PURRS = saying_yes_to("Does it purr?")


@pytest.fixture
async def server(server):
    await server.teach("a dog")
    await server.teach("a cat", "Does it purr?", player=server.other)
    return server


async def report(server, name, user=7, subject="thing"):
    catalogue = (await server.app.store.knowledge(server.owner)).catalogue(subject)
    code = reports.Taught(subject, catalogue.ref(catalogue.find(name)), name).code
    return await server.app.reports.report(server.owner, user, code)


async def turns(server, player=None):
    user = (player or server.other).id
    return [turn.text for turn in (await play(server.app, "", PURRS, server.owner, user)).turns]


async def test_a_reported_thing_is_not_guessed_even_for_its_teacher_or_after_a_restart(server):
    assert "a cat" in await turns(server)
    await report(server, "a cat")
    assert "a cat" not in await turns(server)
    await server.restart()
    assert "a cat" not in await turns(server)
    assert "1 waiting" in text(await server.mod("history"))


async def test_a_player_reports_from_the_board(server):
    board = await server.play("Yes", player=server.other)
    offer = last(await server.player.click(board, label="Report"))
    [menu] = offer.components[0]["components"]
    assert offer.ephemeral and [each["label"] for each in menu["options"]] == ["a cat", "Does it purr?"]
    await server.player.select(offer, [menu["options"][0]["value"]], custom_id=menu["custom_id"])
    assert "“a cat” is hidden" in text(offer)
    assert "a cat" not in await turns(server)


async def test_a_reported_name_is_not_suggested(server):
    await server.teach("a crocodile", "Does it snap?")
    await report(server, "a crocodile")
    assert "crocodile" not in text(await server.name(await server.lose(), "a crocodil"))


async def test_a_reported_question_is_not_asked(server):
    await report(server, "Does it purr?", subject="question")
    await server.teach("a kettle", "Does it boil?")
    assert "Does it purr?" not in await turns(server)


async def test_what_a_moderator_keeps_comes_back_and_cannot_be_hidden_again(server):
    await report(server, "a cat", server.player.id)
    queue = await server.mod("review")
    assert f"A thing reported by {server.player.mention}" in text(queue) and "### a cat" in text(queue)
    await server.moderator.click(queue, label="Keep")
    assert "a cat" in await turns(server)
    with pytest.raises(Refusal, match="kept it"):
        await report(server, "a cat", user=8)


async def test_a_removal_can_be_undone_and_a_second_moderator_is_told_of_it(server):
    await report(server, "a cat")
    first, second = await server.mod("review"), await server.mod("review")
    await server.moderator.click(first, label="Remove")
    assert await server.things() == ["a dog"]
    assert "removed already" in text((await server.moderator.click(second, label="Keep")).response)
    await server.moderator.click(first, label="Undo")
    assert "a cat" in await turns(server)


async def test_a_lesson_that_a_moderator_approved_cannot_be_hidden(server):
    await server.mod("review", **{"every-lesson": True})
    await server.teach("a kettle", "Does it boil?")
    await server.moderator.click(await server.mod("review"), label="Approve")
    with pytest.raises(Refusal, match="kept it"):
        await report(server, "a kettle")


async def test_a_report_lapses_when_its_thing_is_merged_and_hides_nothing_else(server):
    await report(server, "a cat")
    await server.mod("thing merge", thing="cat", into="dog")
    assert "Nothing is waiting" in text(await server.mod("review"))
    assert "a dog" in await turns(server)


async def test_reports_are_limited_for_each_user_and_each_server(server, monkeypatch):
    monkeypatch.setattr(reports, "A_SERVER", 4)
    names = [f"a sort {n}" for n in range(5)]
    for name in names:
        await play_and_teach(server.app, name, saying_yes_to(), owner=server.owner)
    for name in names[:3]:
        await report(server, name)
    await server.moderator.click(await server.mod("review"), label="Keep")
    with pytest.raises(Refusal, match="3 reports"):
        await report(server, names[3])
    with pytest.raises(Refusal, match="reported already"):
        await report(server, names[1], user=8)
    for name in names[3:]:
        await report(server, name, user=8)
    with pytest.raises(Refusal, match="Too many"):
        await report(server, "a dog", user=9)


async def test_a_blocked_user_cannot_report(server):
    await server.mod("block", user=server.player)
    with pytest.raises(Refusal, match="cannot report"):
        await report(server, "a cat", server.player.id)


async def test_forget_me_takes_the_name_off_a_report_and_is_no_way_round_the_limit(server):
    for name in ("a cat", "a dog"):
        await report(server, name)
        await server.app.privacy.forget(7)
    assert "reported by a forgotten user" in text(await server.mod("review"))
    with pytest.raises(Refusal, match="cannot report"):
        await report(server, "Does it purr?", subject="question")


async def test_only_what_a_member_taught_gets_a_button(server, monkeypatch):
    app, owner = server.app, server.owner
    bot, game = SimpleNamespace(app=app), await play(app, "a cat", PURRS, owner)
    [button] = await report_button(bot, owner, game.turns, "a dog")
    joined = button.custom_id.removeprefix("report:")
    codes = [joined[at : at + reports.SHORT_CODE] for at in range(0, len(joined), reports.SHORT_CODE)]
    offered = await app.reports.with_codes(owner, codes)
    assert [item.name for item in offered] == ["a dog", "a cat", "Does it purr?"]

    use_pack(monkeypatch, pack_of())
    await app.imports.merge(owner, "more.csv", World({"a kite": {"Can it fly?"}}).table())
    from_the_pack = [SimpleNamespace(is_guess=True, ref=starter_ref("a sort 1"))]
    assert await report_button(bot, owner, from_the_pack, "a kite") == []
