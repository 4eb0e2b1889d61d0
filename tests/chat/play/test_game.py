import asyncio

import discord
import pytest

from tests.chat.server import buttons, last, text
from tests.services.players import export, known


@pytest.fixture
async def taught(server):
    """It knows a dog, a deck of cards and a cat."""
    await server.teach("a dog")
    await server.teach("a deck of cards", "Is it a living being?", "NO")
    board = await server.play("Yes", "No")
    while "Teach me" not in buttons(board):
        await server.player.click(board, label="No")
    await server.ask(await server.name(board, "a cat"), "Does it purr?")
    return server


async def test_the_textbook_story(server):
    board = await server.play()
    assert "I give up" in text(board)
    assert "Thanks" in text(await server.name(board, "dog"))
    assert "It was a dog" in text(board)

    board = await server.play()
    assert "Is it a dog?" in text(board)
    await server.player.click(board, label="Yes")
    assert "Got it in 1 question!" in text(board)

    board = await server.play("No")
    panel = await server.name(board, "a deck of cards")
    assert "What question tells **a deck of cards** from **a dog**?" in text(panel)
    assert "Thanks" in text(await server.ask(panel, "Is it a living being?", "NO"))
    assert "It was a deck of cards" in text(board)

    await server.restart()
    board = await server.play(channel=server.guild.create_text_channel("elsewhere"))
    assert "## Is it a living being?" in text(board)


async def test_the_board_shows_the_turn_the_answers_and_how_sure_it_is(taught):
    board = await taught.play("Probably")
    assert "Question 2 of 20" in text(board)
    assert "👍 Is it a living being?" in text(board)
    assert "% sure" in text(board)
    answers = ["Yes", "No", "Don't know", "Probably", "Probably not"]
    assert [*buttons(board)] == [*answers, "Back", "Stop", "Report"]


async def test_back_restores_the_board(taught):
    board = await taught.play()
    before = text(board)
    await taught.player.click(board, label="No")
    await taught.player.click(board, label="Back")
    assert text(board) == before


async def test_a_bystander_is_told_whose_game_it_is(taught):
    board = await taught.play()
    before = text(board)
    note = (await taught.other.click(board, label="Yes")).response
    assert note.ephemeral
    assert taught.player.mention in note.content
    assert text(board) == before


async def test_anyone_can_answer_if_asked_to(taught):
    board = await taught.play(anyone=True)
    await taught.other.click(board, label="Yes")
    assert "Question 2" in text(board)


async def test_a_second_player_is_sent_to_the_game(taught):
    board = await taught.play()
    note = await taught.play(player=taught.other)
    assert note.ephemeral
    assert f"/{taught.channel.id}/{board.id}" in note.content


async def test_a_game_that_is_untouched_for_two_minutes_gives_way_to_someone_who_asks(taught):
    board = await taught.play()
    await taught.env.advance_time(100)
    await taught.player.click(board, label="Yes")
    await taught.env.advance_time(100)
    note = await taught.play(player=taught.other, anyone=True)
    assert note.ephemeral
    await taught.env.advance_time(30)
    assert "Question 2" in text(board)
    theirs = last(await taught.other.click(note, label="Try here again"))
    assert not theirs.ephemeral
    assert "Anyone can answer" in text(theirs)
    assert "This game ended" in text(board)


async def test_asking_again_moves_your_board_down(taught):
    old = (await taught.play("Yes")).id
    board = await taught.play()
    assert "Question 2" in text(board)
    assert old not in [message.id for message in taught.channel.history()]


async def test_a_second_press_on_one_question_counts_once(taught):
    board = await taught.play()
    components = board.components
    await taught.player.click(board, label="Yes")
    taught.env.backend.get_message(board.channel_id, board.id).components = components
    assert (await taught.player.click(board, label="Yes")).acknowledged
    assert "Question 2" in text(board)


async def test_a_board_that_missed_its_edit_catches_up(taught):
    board = await taught.play()
    taught.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062)
    await taught.player.click(board, label="Yes")
    assert "Question 1" in text(board)
    await taught.player.click(board, label="Yes")
    assert "Question 2" in text(board)


async def test_a_game_left_alone_frees_its_channel(taught):
    board = await taught.play()
    await taught.env.advance_time(3 * 60)
    await taught.player.click(board, label="Yes")
    assert "Question 2" in text(board)
    await taught.env.advance_time(20 * 60)
    assert "This game ended" in text(board)
    assert "Question 1" in text(await taught.play(player=taught.other))


async def test_a_press_on_a_game_that_expired_unseen_says_so(taught):
    board = await taught.play()
    taught.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001, times=None)
    await taught.env.advance_time(20 * 60)
    await taught.player.click(board, label="Yes")
    assert "This game ended" in text(board)


@pytest.mark.parametrize("by_button", [True, False])
async def test_only_its_player_or_a_moderator_stops_a_game(taught, by_button):
    async def stop(member):
        return await (
            member.click(board, label="Stop") if by_button else member.slash(taught.channel, "20q stop")
        )

    for member in (taught.player, taught.moderator):
        board = await taught.play(anyone=True)
        assert (await stop(taught.other)).ephemeral
        assert "Question 1" in text(board)
        await stop(member)
        assert "Game stopped" in text(board)


async def test_a_deleted_board_strands_no_game(taught):
    await taught.moderator.delete((await taught.play()).message)
    assert "Question 1" in text(await taught.play(player=taught.other))


async def test_a_board_that_could_not_be_sent_strands_no_game(taught):
    taught.env.inject_error("POST", "/interactions/*/callback", status=403, code=50013)
    assert "permissions" in text(await taught.play())
    assert "Question 1" in text(await taught.play(player=taught.other))


async def test_a_game_survives_a_restart(taught):
    board = await taught.play("Yes")
    await taught.restart()
    await taught.player.click(board, label="Yes")
    assert "Is it a cat?" in text(board)


async def test_a_thread_has_its_own_game_until_it_is_archived(taught):
    made = await taught.env.bot.get_channel(taught.channel.id).create_thread(
        name="side", type=discord.ChannelType.public_thread
    )
    [thread] = taught.channel.threads
    await taught.play()
    assert "Question 1" in text(await taught.play(player=taught.other, channel=thread))
    await made.edit(archived=True)
    await taught.env.settle()
    with taught.env.time_context():
        assert await taught.app.games.current(thread.id) is None
        assert await taught.app.games.current(taught.channel.id)


async def test_a_direct_message_has_its_own_tree(taught):
    board = (await taught.env.create_user("alone").slash("20q play")).response
    assert "I give up" in text(board)


async def test_play_again_starts_a_game_for_whoever_presses(taught):
    board = await taught.play("No", "Yes")
    again = (await taught.other.click(board, label="Play again")).response
    assert taught.other.mention in again.content
    assert "Question 1" in text(again)


async def test_slow_storage_is_acknowledged_first_and_applied_once(taught, monkeypatch):
    board = await taught.play()
    write = taught.app.database.write

    async def slowly(*statements):
        await asyncio.sleep(4)
        return await write(*statements)

    monkeypatch.setattr(taught.app.database, "write", slowly)
    assert (await taught.player.click(board, label="Yes")).deferred
    assert "Question 2" in text(board)


async def test_a_win_credits_the_teacher(taught):
    board = await taught.play("Yes", "Yes", "Yes", player=taught.other)
    assert "\nplayer taught me" in text(board)


async def score(server):
    stats = await server.app.players.stats(server.owner)
    return stats.games, stats.wins


async def test_asking_for_anyone_opens_your_game_in_progress(taught):
    await taught.play("Yes")
    board = await taught.play(anyone=True)
    assert "Anyone can answer" in text(board)
    await taught.other.click(board, label="Yes")
    assert "Is it a cat?" in text(board)


async def test_a_blocked_users_answer_is_refused_and_the_others_lose_nothing(taught):
    await taught.mod("block", user=taught.other)
    board = await taught.play(anyone=True)
    assert "cannot answer" in text((await taught.other.click(board, label="No")).response)
    assert "Question 1" in text(board)
    while "Teach me" not in buttons(board):
        await taught.player.click(board, label="No")
    await taught.ask(await taught.name(board, "a boat"), "Does it float?")
    assert "a boat" in await taught.things()
    assert "cannot answer" in text(await taught.play(player=taught.other, anyone=True))


async def test_a_blocked_users_games_are_not_in_the_score(taught):
    await taught.mod("block", user=taught.other)
    before = await score(taught)
    await taught.play("Yes", "Yes", "Yes", "Back", "Yes", player=taught.other)
    await taught.lose(taught.other)
    assert await score(taught) == before


async def test_a_wrong_yes_to_a_guess_can_be_taken_back_with_what_it_taught(taught):
    before = await score(taught), known(await export(taught.app, taught.owner))
    board = await taught.play("Yes", "Yes", "Yes", "Back")
    assert "## Is it a cat?" in text(board)
    assert (await score(taught), known(await export(taught.app, taught.owner))) == before
    await taught.player.click(board, label="No")
    assert "Got it" not in text(board)


async def test_a_wrong_no_to_the_last_guess_can_be_taken_back(server):
    await server.teach("a dog")
    board = await server.play("No")
    assert "I give up" in text(board)
    for label in ("Back", "Yes"):
        await server.player.click(board, label=label)
    assert "Got it" in text(board)
    assert await score(server) == (2, 1)


async def test_a_finished_game_stays_finished_for_a_bystander_or_once_the_channel_has_moved_on(taught):
    board = await taught.lose()
    assert "That was" in text((await taught.other.click(board, label="Back")).response)
    await taught.play(player=taught.other)
    assert "too late" in text((await taught.player.click(board, label="Back")).response)


async def test_a_game_that_has_been_taught_from_stays_finished(taught):
    await taught.mod("review", **{"every-lesson": True})
    board = await taught.lose()
    await taught.ask(await taught.name(board, "a boat"), "Does it float?")
    assert "game is over" in text((await taught.player.click(board, label="Back")).response)


@pytest.mark.parametrize("may_edit", [True, False])
async def test_a_board_ends_cleanly_when_its_starter_is_forgotten(taught, may_edit):
    board = await taught.play("Yes", anyone=True)
    if not may_edit:
        taught.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001, times=None)
    await taught.forget(taught.player)
    if not may_edit:
        await taught.other.click(board, label="Yes")
    assert text(board) == "### This game has ended"
    assert "Question 1" in text((await taught.other.click(board, label="Play again")).response)


async def test_asking_twice_to_be_forgotten_is_one_request(taught):
    for _ in range(2):
        await taught.forget(taught.player)
    assert "Thanks" in text(await taught.teach("a boat", "Does it float?"))


@pytest.mark.settings(privacy_url="https://example.org/privacy", contact="host@example.org")
@pytest.mark.parametrize("command", ["20q help", "20q forget-me"])
async def test_the_hosts_policy_and_contact_are_shown(server, command):
    said = text(last(await server.player.slash(server.channel, command)))
    assert "<https://example.org/privacy>" in said
    assert "host@example.org" in said


async def test_a_board_with_the_longest_questions_fits_one_message(server):
    questions = [f"Is it {'*_' * 90} {n}?" for n in range(20)]
    rows = [[f"item {n}", *("yes" if at == n else "no" for at in range(20))] for n in range(20)]
    table = "\n".join(map(",".join, [["thing", *questions], *rows]))
    await server.app.imports.merge(server.owner, "long.csv", table.encode())
    board = await server.lose()
    assert text(board).count("❌") == 20
    assert not board.attachments


async def test_commands_appear_once_each_after_two_starts(server):
    await server.restart()
    commands = server.moderator.available_commands(server.channel)
    assert len(commands) == len(set(commands))
    assert {"20q play", "20q-mod export"} <= set(commands)
    assert "/20q play" in text(last(await server.player.slash(server.channel, "20q help")))


async def test_help_names_every_command_for_players(server):
    shown = text(last(await server.player.slash(server.channel, "20q help")))
    commands = server.env.bot.tree.get_command("20q").commands
    assert [each.name for each in commands if f"`/20q {each.name}`" not in shown] == ["help"]


async def test_no_privileged_intent_is_needed(server):
    assert server.env.bot.intents == discord.Intents(guilds=True)
