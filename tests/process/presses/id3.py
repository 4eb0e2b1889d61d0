async def press_all(user):
    await user.through(await user.slash("wait"), "Some", "Post here")
    await user.mod("train", name="t", file=("t.csv", b"Sky,Go\nblue,yes\ngrey,no\nblue,yes\n"))
    await user.mod("train", "Replace it", name="t", file=("t.csv", b"Heat,Go\n1.5,yes\n2.5,no\n"))
    await user.fill_in(await user.slash("id3 classify", name="t"), "Type it", number="2")
    await user.mod("delete-tree", "Delete", name="t")
    await user.through(await user.slash("id3 trace", name="restaurant"), "Next", "All as a file")
    quiz = await user.through(
        await user.slash("wait"), "Some", "I'd leave", "Undo", "My taste", "Take the quiz"
    )
    taste = await user.through(quiz, "I'd wait", "I'd leave", "Back", "Stop", "See my tree")
    assert "your 1 answer" in taste.text
    await user.through(taste, "Use the book's tree", "Erase my answers", "Erase them", "Should I wait?")
