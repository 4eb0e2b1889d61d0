import pytest

from bot.formats.knowledge.log_codec import write_change
from bot.game.knowledge.changes import Change
from storage.log.entries import NewEntry
from storage.reverse import games
from tests.chat.reverse.small_world import QUESTIONS, THINGS
from tests.chat.server import buttons, last, text


async def start(server):
    board = (await server.player.slash(server.channel, "20q reverse")).response
    return board, (await server.app.reverse.current(server.channel.id)).game.secret.thing.name


async def type_in(player, board, label, words):
    return last(await player.submit_modal(await player.click(board, label=label), {"text": words}))


async def say(server, command, player=None, **options):
    return last(await (player or server.player).slash(server.channel, f"20q {command}", **options))


async def test_anyone_asks_and_guesses_and_the_end_reveals_it(server):
    board, secret = await start(server)
    await type_in(server.other, board, "Ask", "is it aliev")
    assert "Is it alive?" in text(board) and "19 turns left" in text(board)
    await server.restart()
    told = await say(server, "guess", server.other, name=secret.upper())
    assert not told.ephemeral
    for shown in (told, board):
        assert f"<@{server.other.id}> got it in 2 turns" in text(shown)
        assert f"It was {secret}" in text(shown) and "I would have needed" in text(shown)
    assert (await server.app.daily.record(server.owner, server.other.id)).channel_solves == 1


async def test_what_cannot_be_answered_costs_no_turn_and_is_never_echoed(server):
    board, _ = await start(server)
    await say(server, "ask", question=QUESTIONS[-1])
    assert "I can't say" in text(board)
    for command, option in (("ask", "question"), ("guess", "name")):
        reply = await say(server, command, **{option: "@everyone **zzz** discord.gg/x"})
        assert reply.ephemeral and "no turn" in text(reply)
    assert "20 turns left" in text(board) and "zzz" not in text(board)


async def test_an_offer_is_asked_with_one_press_and_a_repeat_is_free(server):
    board, _ = await start(server)
    offers = await type_in(server.player, board, "Ask", "is it heavy when wet")
    assert offers.ephemeral and "20 turns left" in text(board)
    await server.player.click(offers, label="Ask that")
    again = await say(server, "ask", server.other, question="heavy")
    assert again.ephemeral and "has been asked" in text(again)
    assert "Is it heavy?" in text(board) and "19 turns left" in text(board)


async def test_the_last_turn_is_kept_for_a_guess(server):
    board, secret = await start(server)
    for question in QUESTIONS[:19]:
        await say(server, "ask", question=question)
    assert "make it a guess" in text(await say(server, "ask", question=QUESTIONS[19]))
    await say(server, "guess", name=next(thing for thing in THINGS if thing != secret))
    assert "Out of turns" in text(board) and f"It was {secret}" in text(board)


async def test_a_channel_has_one_game_of_either_kind(server):
    board, secret = await start(server)
    assert "you can join in" in text(await say(server, "play", server.other))
    assert "Only whoever started" in text(last(await server.other.click(board, label="Give up")))
    await say(server, "stop")
    assert f"It was {secret}" in text(board)
    await server.play()
    assert (await say(server, "reverse", server.other)).ephemeral


async def test_an_idle_game_ends_and_reveals_its_secret(server):
    board, secret = await start(server)
    await server.env.advance_time(server.config.idle_minutes * 60 + 90)
    assert "nobody asked" in text(board) and secret in text(board)


async def test_autocomplete_offers_the_servers_questions(server):
    await start(server)
    choices = await server.player.autocomplete(server.channel, "20q ask", "question", "is it magn")
    assert choices[0]["value"] == "Is it magnetic?"


async def test_a_dispute_is_one_vote_in_the_log(server):
    board, secret = await start(server)
    await say(server, "ask", question=QUESTIONS[0])
    await server.player.click(board, label="Give up")
    assert "someone who played" in text(last(await server.other.click(board, label="Dispute")))
    for expected in ("counts as your vote", "already had your say"):
        menu = last(await server.player.click(board, label="Dispute"))
        await server.player.select(menu, ["0"])
        assert expected in text(last(await server.player.click(menu, label="Sometimes")))
    knowledge = await server.app.store.knowledge(server.owner)
    assert knowledge.beliefs(knowledge.things.find(secret))[0] in (0.25, 0.75)
    assert f"disputed {secret}" in text(await server.mod("history"))


@pytest.mark.parametrize("starter_leaves", [True, False])
async def test_forget_me_leaves_no_id_behind(server, starter_leaves):
    board, secret = await start(server)
    await say(server, "ask", server.other, question=QUESTIONS[0])
    if not starter_leaves:
        await say(server, "guess", server.other, name=secret)
    await server.forget(user := server.player if starter_leaves else server.other)
    for table in ("reverse_games", "reverse_players", "reverse_solves"):
        assert not await server.app.database.read(f"SELECT 1 FROM {table} WHERE user_id = ?", user.id)
    assert ("This game has ended" in text(board) and not buttons(board)) is starter_leaves


async def test_a_taught_thing_is_confirmed_by_different_players(server):
    for user_id, thing in ((1, "Rex"), (1, "Rex"), (2, "Rex"), (1, "Tom"), (2, "Tom"), (3, "Tom")):
        await server.app.store.add(
            server.owner, user_id, 0, NewEntry("win", thing, *write_change(Change()), thing)
        )
    assert await games.confirmed_things(server.app.database, server.owner, 3) == ["Tom"]
