from bot.services.reverse.games import DAY
from tests.chat.reverse.small_world import QUESTIONS, THINGS
from tests.chat.reverse.test_game import say, start, type_in
from tests.chat.server import buttons, last, text


async def begin(server, player=None):
    board = await say(server, "daily", player)
    stored = await server.app.daily.current(server.owner, (player or server.player).id)
    return board, stored.game.secret.thing.name


async def test_a_try_is_private_and_its_result_gives_nothing_away(server):
    board, secret = await begin(server)
    assert board.ephemeral and (await say(server, "ask", question=QUESTIONS[0])).ephemeral
    await type_in(server.player, board, "Guess", secret)
    posted = last(await server.player.click(board, label="Post result"))
    assert not posted.ephemeral and "solved it in 2 turns" in text(posted)
    assert secret[2:] not in text(posted) and "alive" not in text(posted) and "🟦🎯" in text(posted)


async def test_there_is_one_try_each_even_after_being_forgotten(server):
    _, secret = await begin(server)
    await say(server, "guess", name=secret)
    assert "Ask" not in buttons(await say(server, "daily"))
    await server.forget(server.player)
    assert not await server.app.database.read("SELECT 1 FROM daily_results")
    assert "You have had today's try" in text(await say(server, "daily"))


async def test_no_repair_or_restart_changes_the_days_secret_or_its_answers(server):
    _, secret = await begin(server)
    before = await say(server, "ask", question=QUESTIONS[0])
    await server.mod("thing remove", thing=secret)
    await server.restart()
    assert (await begin(server, server.other))[1] == secret
    assert text(await say(server, "ask", server.other, question=QUESTIONS[0])) == text(before)
    assert "Got it" in text(await say(server, "guess", server.other, name=secret))


async def test_the_ranking_is_by_turns(server):
    _, secret = await begin(server)
    await say(server, "guess", name=next(thing for thing in THINGS if thing != secret))
    await say(server, "guess", name=secret)
    await begin(server, server.other)
    board = await say(server, "guess", server.other, name=secret)
    assert "Place 1 of 2" in text(board)
    ranking = text(last(await server.other.click(board, label="Ranking")))
    assert f"🥇 <@{server.other.id}> · 1 turn\n🥈 <@{server.player.id}> · 2 turns" in ranking


async def test_a_streak_counts_days_in_a_row_and_secrets_do_not_repeat(server, monkeypatch):
    now, secrets = server.app.clock(), []
    for day in (0, 1, 3):
        monkeypatch.setattr(server.app.reverse, "_clock", lambda day=day: now + day * DAY)
        secrets.append((await begin(server))[1])
        await say(server, "guess", name=secrets[-1])
        await server.app.reverse.purge()
        await server.app.daily.purge()
    assert len(set(secrets)) == 3
    assert await server.app.daily.record(server.owner, server.player.id) == (1, 2, 3, 3, 0)


async def test_a_command_that_could_be_for_either_game_asks_which(server):
    public, _ = await start(server)
    await begin(server)
    choice = await say(server, "ask", question=QUESTIONS[1])
    assert choice.ephemeral
    await server.player.click(choice, label="My daily puzzle")
    assert "19 turns left" in text(choice) and "20 turns left" in text(public)


async def test_a_dispute_does_not_show_the_secret_in_the_history(server):
    _, secret = await begin(server)
    await say(server, "ask", question=QUESTIONS[0])
    board = await say(server, "guess", name=secret)
    await server.player.select(menu := last(await server.player.click(board, label="Dispute")), ["0"])
    await server.player.click(menu, label="Sometimes")
    history = text(await server.mod("history"))
    assert "disputed an answer in the daily puzzle" in history and secret not in history
