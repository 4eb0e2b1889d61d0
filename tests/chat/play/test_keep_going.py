import pytest

from tests.chat.server import buttons, last, text


@pytest.fixture
async def lost(knowing):
    return await knowing.lose()


async def stats(server):
    found = await server.app.players.stats(server.owner)
    return found.games, found.wins, found.stumpers


async def until_a_guess(server, board):
    while "Close" not in buttons(board):
        await server.player.click(board, label="No")


async def test_a_thing_that_is_guessed_late_is_learned_from_and_the_player_keeps_the_win(server, lost):
    await server.player.click(lost, label="Keep going")
    await server.restart()
    assert "of 30" in text(lost)
    await until_a_guess(server, lost)
    await server.player.click(lost, label="Yes")
    assert "You win! But I got it" in text(lost)
    assert await stats(server) == (1, 0, [(server.player.id, 1)])
    await server.player.click(lost, label="Back")
    assert await stats(server) == (1, 0, [])


async def test_a_game_that_is_lost_twice_counts_once_and_can_be_taught_from(server, lost):
    await server.player.click(lost, label="Keep going")
    while "No" in buttons(lost):
        await server.player.click(lost, label="No")
    assert "Keep going" not in buttons(lost)
    assert await stats(server) == (1, 0, [])
    assert "a kettle" in text(await server.name(lost, "a kettle"))


async def test_back_undoes_keep_going(server, lost):
    before = text(lost)
    for label in ("Keep going", "Back"):
        await server.player.click(lost, label=label)
    assert text(lost) == before
    for label in ("Back", "Yes"):
        await server.player.click(lost, label=label)
    assert await stats(server) == (1, 1, [])


async def test_stopping_in_extra_time_keeps_the_win_and_the_lesson(server, lost):
    for label in ("Keep going", "Stop"):
        await server.player.click(lost, label=label)
    assert "You win!" in text(lost)
    assert "a kettle" in text(await server.name(lost, "a kettle"))


async def test_keep_going_waits_until_the_channel_is_free(server, lost):
    others = await server.play(player=server.other)
    assert "Another game" in text(last(await server.player.click(lost, label="Keep going")))
    await server.other.click(others, label="Stop")
    await server.player.click(lost, label="Keep going")
    assert "of 30" in text(lost)


async def test_keep_going_is_not_offered_with_nothing_left_to_try(server):
    await server.teach("a dog")
    assert "Keep going" not in buttons(await server.lose())


async def test_a_board_at_turn_30_with_the_longest_questions_fits_one_message(server):
    questions = [f"Is it {'*_' * 90} {n}?" for n in range(40)]
    rows = [[f"item {n}", *("yes" if at == n else "no" for at in range(40))] for n in range(40)]
    table = "\n".join(map(",".join, [["thing", *questions], *rows]))
    await server.app.imports.merge(server.owner, "long.csv", table.encode())
    board = await server.lose()
    await server.player.click(board, label="Keep going")
    while "of 30" in text(board):
        shown = text(board)
        assert not board.attachments
        await server.player.click(board, label="No")
    assert "30 of 30" in shown
    assert shown.count("❌") == 29
