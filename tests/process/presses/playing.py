async def press_all(user):
    await user.know_a_world()
    board = await user.through(await user.slash("20q help"), "Play", "Yes")
    assert " 2 of 20" in board.text
    board = await user.through(board, "Back", "Yes")
    while "Yes" in board.buttons:
        board = await user.press(board, "Yes")
    await user.through(board, "Back", "Stop")
    assert (user.entries(), user.entries("undone")) == (1, 1)
    assert user.host.query("SELECT games, wins FROM owners WHERE owner = ?", user.owner) == [(0, 0)]
    await user.press(await user.slash("20q forget-me"), "Forget me")
