import json

from tests.chat.server import text


async def test_a_backwards_tree_is_swapped_from_its_preview(server):
    preview = await server.mod("import", file=("tree.txt", b"Q:Does it have wings?\nA:a worm\nA:a sparrow\n"))
    assert "a worm: Does it have wings? yes" in text(preview)
    await server.moderator.click(preview, label="Import with yes and no swapped")
    assert "Yes\nDoes it have wings?" in text(await server.mod("thing show", thing="sparrow"))


async def test_an_export_can_be_asked_to_hold_the_starters_answers(server):
    reply = await server.mod("export", **{"with-starter": True})
    assert json.loads(await reply.attachments[0].read())["with_starter"]
