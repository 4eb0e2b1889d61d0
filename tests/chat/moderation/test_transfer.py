import json

import pytest

from tests.chat.server import text
from tests.services.histories import pack_of, use_pack


async def test_a_backwards_tree_is_swapped_from_its_preview(server):
    preview = await server.mod("import", file=("tree.txt", b"Q:Does it have wings?\nA:a worm\nA:a sparrow\n"))
    assert "a worm: Does it have wings? yes" in text(preview)
    await server.moderator.click(preview, label="Import with yes and no swapped")
    assert "Yes\nDoes it have wings?" in text(await server.mod("thing show", thing="sparrow"))


async def test_an_export_can_be_asked_to_hold_the_starters_answers(server):
    reply = await server.mod("export", **{"with-starter": True})
    assert json.loads(await reply.attachments[0].read())["with_starter"]


async def bring(server, data):
    await server.moderator.click(await server.mod("import", file=("upload", data)), label="Import")


@pytest.mark.parametrize(
    "files",
    [
        ["thing,Can it fly?\ndog,no\n", "thing,Cаn it fly?\nd\u043eg,no\n"],
        ["thing,Can it fly?\nd\u043eg,no\ndog,no\n"],
        ["thing,Can it fly?\ndog,no\n", "Q:Can it fly?\nA:ᴀ ᴅᴏɢ\nA:🅳🅾🅶\n"],
    ],
)
async def test_an_import_sees_through_look_alike_letters(server, files):
    for file in files:
        await bring(server, file.encode())
    assert await server.things() == ["a dog"]
    assert (await server.app.store.knowledge(server.owner)).questions.count == 1


async def test_a_row_added_to_an_export_in_look_alike_letters_is_the_known_thing(server):
    await bring(server, b"thing,Can it fly?\ndog,yes\n")
    table = await (await server.mod("export", format="csv")).attachments[0].read()
    await bring(server, table + "d\u043eg,no,\n".encode())
    assert await server.things() == ["a dog"]
    assert "No\nCan it fly?" in text(await server.mod("thing show", thing="dog"))


async def test_an_import_keeps_apart_words_of_another_script(server):
    await bring(server, "thing,Can it fly?\na cop,no\nсор,no\n".encode())
    assert len(await server.things()) == 2


async def test_restoring_an_export_is_one_line_of_history_and_one_undo(server, monkeypatch):
    use_pack(monkeypatch, pack_of())
    await server.teach("a kite", "Can it fly?")
    prompt = await server.mod("reset")
    saved = await prompt.attachments[0].read()
    assert json.loads(saved)["questions"][-1]["scope"]
    await server.moderator.click(prompt, label="Erase it all")
    await bring(server, saved)
    [line] = (await server.app.history.page(server.owner, 0, None, None)).lines
    await server.mod("undo", entry=line.id)
    assert "a kite" not in await server.things()
