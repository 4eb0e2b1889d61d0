from tests.process.members import Member


async def press_all(user):
    await user.know_a_world()
    await alone(user)
    await in_a_busy_channel(user)
    await going_on(user)
    await voting(user)
    await user.press(await user.slash("20q stats"), "This week")
    await user.press(await user.slash("20q forget-me"), "Forget me")


async def in_a_busy_channel(user):
    other = Member(user.discord, beside=user)
    board = await other.slash("20q play")
    await user.press(await user.slash("20q play"), "Play in a thread")
    assert len(user.discord.threads) == 1
    note = await user.slash("20q play")
    await other.press(board, "Stop")
    await user.through(note, "Try here again", "Stop")


async def going_on(user):
    await user.know_a_world(60)
    board = await user.slash("20q play")
    # Without the starter pack no board has this button.
    theme = board.buttons["Yes"].replace("answer", "theme").replace("YES", "animals")
    board = await user.press_id(board, theme)
    while "No" in board.buttons:
        board = await user.press(board, "No")
    await user.through(board, "Keep going", "Stop")


async def voting(user):
    board = await user.press(await user.slash("20q play", vote=True), "Yes")
    assert "✅ 1 ·" in board.text
    await user.press(board, "Stop")


async def alone(user):
    board = await user.through(await user.slash("20q help"), "Play", "Yes")
    assert " 2 of 20" in board.text
    board = await user.through(board, "Back", "Yes")
    while "Yes" in board.buttons:
        board = await user.press(board, "Yes")
    await user.through(board, "Back", "Stop")
    assert (user.entries(), user.entries("undone")) == (1, 1)
    assert user.host.query("SELECT games, wins FROM owners WHERE owner = ?", user.owner) == [(0, 0)]
