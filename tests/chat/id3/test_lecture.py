from tests.chat.id3.conversation import ask
from tests.chat.server import text


async def test_gains_come_with_the_books_arithmetic(server):
    assert "1 − [2/12·0 + 4/12·0 + 6/12·0.918] = 0.541" in text(
        await ask(server, "id3 gains", name="restaurant")
    ).replace("\\", "")


async def test_the_trace_is_shown_a_step_at_a_time_or_as_a_file(server):
    message = await ask(server, "id3 trace", "Next", "Next", name="restaurant")
    assert "step 3 of 12" in text(message) and "Ask Hungry" in text(message)
    [file] = (await server.player.click(message, label="All as a file")).response.attachments
    assert b"Type = French: no examples" in await file.read()


async def test_a_table_that_ships_needs_no_file(server):
    assert "14 examples of PlayTennis" in text(await server.mod("train", name="play-tennis"))
    assert "Attach a table" in text(await server.mod("train", name="mine"))


async def test_a_forest_has_no_trace(server):
    await server.mod("train", name="xor", forest=3)
    assert "follows one tree" in text(await ask(server, "id3 trace", name="xor"))


async def test_the_books_overfitting_picture_is_from_the_noisy_table(server):
    message = await ask(server, "id3 overfit", name="restaurant")
    *_, whole, pruned, _ = (line.replace("%", "").split() for line in text(message).splitlines())
    assert float(whole[2]) == 100 and float(pruned[3]) > float(whole[3]) + 5
    assert (await message.attachments[0].read()).startswith(b"\x89PNG")


async def test_the_true_tree_is_shown_only_beside_a_restaurant_tree(server):
    beside = {"format": "outline", "true-tree": True}
    said = text(await ask(server, "id3 show", name="restaurant", **beside))
    assert "Learned: Patrons?" in said and "The book's true tree: Patrons?" in said
    await server.mod("train", name="xor")
    assert "about the restaurant" in text(await ask(server, "id3 show", name="xor", **beside))
