async def press_all(user):
    await user.name("an eagle")
    panel = await user.press(await user.name("a beagle"), "No, keep mine")
    await user.fill_in(panel, "Write a question", question="Does it bark?", answer=["YES"])
    await user.press(await user.name("a spoon"), "Save without one")
    assert user.entries() == 3
