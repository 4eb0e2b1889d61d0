import asyncio

import discord
import pytest

from tests.chat.server import buttons, last, text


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
    assert [*buttons(board)] == ["Yes", "No", "Don't know", "Probably", "Probably not", "Back", "Stop"]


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
    assert f"{taught.player.mention} taught me" in text(board)


async def test_commands_appear_once_each_after_two_starts(server):
    await server.restart()
    commands = server.moderator.available_commands(server.channel)
    assert len(commands) == len(set(commands))
    assert {"20q play", "20q-mod export"} <= set(commands)
    assert "/20q play" in text(last(await server.player.slash(server.channel, "20q help")))


async def test_no_privileged_intent_is_needed(server):
    assert server.env.bot.intents == discord.Intents(guilds=True)
