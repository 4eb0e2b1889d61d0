import pytest

from bot.services.play.votes import WINDOW_SECONDS
from tests.chat.server import buttons, text


async def vote(server, board, *labels):
    """In the order player, other, moderator."""
    for member, label in zip((server.player, server.other, server.moderator), labels, strict=False):
        assert (await member.click(board, label=label)).acknowledged


async def count(server):
    await server.env.advance_time(WINDOW_SECONDS + 2)


@pytest.fixture
async def board(knowing):
    return await knowing.play(vote=True)


async def test_the_window_opens_at_the_first_vote_and_a_split_is_a_soft_answer(server, board):
    await server.env.advance_time(60)
    await vote(server, board, "Yes")
    assert "✅ 1 · ends" in text(board)
    await vote(server, board, "Yes", "No", "Yes")
    await server.env.advance_time(WINDOW_SECONDS - 2)
    assert "Question 1" in text(board)
    assert "✅ 2  ❌ 1 · ends" in text(board)
    await server.env.advance_time(3)
    assert "Question 2" in text(board)
    assert "-# 👍 Does it" in text(board)
    assert "✅ 2  ❌ 1 → probably" in text(board)


async def test_a_vote_can_be_changed_and_counts_for_one_turn(server, board):
    await vote(server, board, "Yes", "No")
    await vote(server, board, "No")
    await count(server)
    assert "Votes: ❌ 2 → no" in text(board)
    await vote(server, board, "Yes")
    await count(server)
    assert "Votes: ✅ 1 → yes" in text(board)


async def test_a_vote_that_comes_after_the_count_is_not_taken_for_the_next_question(server, board):
    components = board.components
    await vote(server, board, "Yes")
    await count(server)
    server.env.backend.get_message(board.channel_id, board.id).components = components
    await server.other.click(board, label="No")
    await count(server)
    assert "Question 2" in text(board)
    assert "· ends" not in text(board)


async def test_votes_are_counted_after_a_restart_with_no_further_press(server, board):
    await vote(server, board, "No", "No")
    await server.restart()
    await count(server)
    assert "Votes: ❌ 2 → no" in text(board)


async def test_a_board_that_moves_down_during_a_vote_shows_the_count(server, board):
    await vote(server, board, "No")
    board = await server.play(vote=True)
    await count(server)
    assert "Question 2" in text(board)


async def test_only_the_starter_takes_back_an_answer_and_that_drops_the_open_vote(server, board):
    await vote(server, board, "Yes")
    await count(server)
    await vote(server, board, "Yes", "Yes")
    assert "Only the player who started" in text((await server.other.click(board, label="Back")).response)
    await server.player.click(board, label="Back")
    await count(server)
    assert "Question 1" in text(board)


async def test_a_game_that_is_stopped_during_a_vote_stays_stopped(server, board):
    await vote(server, board, "Yes", "Yes")
    await server.player.click(board, label="Stop")
    await count(server)
    assert "Game stopped" in text(board)


async def test_a_blocked_user_has_no_vote_and_a_forgotten_one_loses_theirs(server, board):
    await server.mod("block", user=server.moderator)
    await vote(server, board, "Yes", "No", "No")
    await server.forget(server.other)
    await count(server)
    assert "Votes: ✅ 1 → yes" in text(board)


async def test_a_voter_may_teach_after_a_loss(server, board):
    while "No" in buttons(board):
        await server.other.click(board, label="No")
        await count(server)
    assert "a kettle" in text(await server.name(board, "a kettle", server.other))
