import json

import discord
import pytest

from bot.chat.client import ROUTES
from bot.chat.kit import permissions
from bot.services import owners
from tests.chat.server import buttons, last, text
from tests.services.players import known

TABLE = b"thing,Can it fly?,Is it metal?\nowl,yes,no\nplane,yes,yes\nspoon,no,yes\n"


@pytest.fixture
async def server(server):
    await server.teach("a dog")
    await server.teach("a cat", "Does it purr?", player=server.other)
    return server


async def exported(server, **options):
    reply = await server.mod("export", **options)
    assert reply.ephemeral
    return await reply.attachments[0].read()


async def imported(server, data, **options):
    preview = await server.mod("import", file=("upload.txt", data), **options)
    await server.moderator.click(preview, label="Import")
    return preview


@pytest.mark.parametrize("format", ["json", "outline", "csv", "qa", "dot", "svg"])
async def test_an_export_holds_what_was_taught(server, format):
    assert b"purr" in await exported(server, format=format)


async def test_asking_for_a_branch_gives_a_picture(server):
    assert (await exported(server, thing="cat")).startswith(b"\x89PNG")


async def test_an_import_asks_first_and_can_be_undone(server):
    preview = await server.mod("import", file=("things.csv", TABLE))
    assert "3 new things" in text(preview)
    assert await server.things() == ["a dog", "a cat"]
    await server.restart()
    await server.moderator.click(preview, label="Import")
    assert "an owl" in await server.things()
    await server.moderator.click(preview, label="Undo")
    assert await server.things() == ["a dog", "a cat"]


async def test_a_bad_import_names_the_line_and_changes_nothing(server):
    reply = await server.mod("import", file=("things.csv", TABLE + b"fork,perhaps not really,yes\n"))
    assert "ine 5" in text(reply)
    assert not buttons(reply)


async def test_rude_text_in_an_import_waits_with_its_answers(server):
    reply = await imported(server, TABLE + b"shit,no,no\n")
    assert "1 waiting" in text(reply)
    assert b"shit" not in await exported(server)
    await server.moderator.click(await server.mod("review"), label="Approve")
    assert "Is it metal?" in text(await server.mod("thing show", thing="shit"))
    await server.moderator.click(reply, label="Undo")
    assert await server.things() == ["a dog", "a cat"]


async def test_history_is_paged_and_filtered(server):
    for _ in range(11):
        await server.play("Yes", "Yes", player=server.moderator)
    page = await server.mod("history", thing="cat")
    assert "taught" not in text(page)
    await server.moderator.click(page, label="Older")
    assert f"{server.other.mention} (other) taught a cat — Does it purr? Yes" in text(page)
    assert "a dog" not in text(page)
    assert server.player.mention not in text(await server.mod("history", user=server.other))


async def test_undo_keeps_what_came_later(server):
    await server.teach("a cow", "Does it moo?")
    assert "a cat" in text(await server.mod("undo", entry=2))
    assert await server.things() == ["a dog", "a cow"]
    assert "Does it moo?" in text(await server.play())
    assert "already undone" in text(await server.mod("undo", entry=2))


async def test_all_of_one_users_entries_can_be_undone(server):
    await server.play("Yes", "Yes", player=server.other)
    reply = await server.mod("undo", user=server.other)
    await server.moderator.click(reply, label="Undo it all")
    assert "2 entries" in text(reply)
    assert await server.things() == ["a dog"]


async def test_things_can_be_renamed_corrected_merged_and_removed(server):
    await server.mod("thing rename", thing="cat", name="tiger")
    await server.mod("thing correct", thing="tiger", question="does it purr", answer="NO")
    assert "No\nDoes it purr?" in text(await server.mod("thing show", thing="tiger"))
    assert "Merge the two" in text(await server.mod("thing rename", thing="tiger", name="dog"))
    await server.mod("thing merge", thing="tiger", into="dog")
    assert await server.things() == ["a dog"]
    assert "Also called a tiger" in text(await server.mod("thing show", thing="tiger"))
    await server.mod("thing remove", thing="dog")
    assert "I give up" in text(await server.play())


async def test_questions_can_be_reworded_merged_and_removed(server):
    await server.teach("a lion", "Is it feline?")
    await server.mod("question merge", question="Is it feline?", into="Does it purr?")
    await server.mod("question reword", question="Does it purr?", wording="is it catlike")
    # The lion's teacher said no to the one in the game, and yes to the other in the lesson.
    assert "Maybe\nIs it catlike?" in text(await server.mod("thing show", thing="lion"))
    await server.mod("question remove", question="Is it catlike?")
    assert "Guess 1" in text(await server.play())


async def test_a_game_goes_on_when_its_question_is_removed(server):
    board = await server.play()
    await server.mod("question remove", question="Does it purr?")
    await server.player.click(board, label="Yes")
    assert "Guess 2" in text(board)


async def test_a_misspelt_name_is_refused_with_the_nearest(server):
    assert "The nearest is “a dog”" in text(await server.mod("thing remove", thing="dogg"))


async def test_autocomplete_keeps_to_discords_limits(server):
    question = "Is it " + "very " * 30 + "odd?"
    await imported(server, f"thing,{question}\n".encode() + b"".join(b"item %d,yes\n" % n for n in range(40)))
    assert (
        len(await server.moderator.autocomplete(server.channel, "20q-mod thing show", "thing", "item")) == 25
    )
    [choice] = await server.moderator.autocomplete(
        server.channel, "20q-mod question remove", "question", "very"
    )
    assert len(choice["name"]) == 100
    assert "Removed" in text(await server.mod("question remove", question=choice["value"]))


async def test_a_reset_asks_first_and_its_export_brings_everything_back(server):
    warning = await server.mod("reset")
    export = await warning.attachments[0].read()
    assert await server.things() == ["a dog", "a cat"]
    await server.moderator.click(warning, label="Erase it all")
    assert await server.things() == []
    assert warning.attachments
    assert not buttons(warning)
    await imported(server, export)
    assert known(await exported(server)) == known(export)


async def test_a_blocked_user_adds_nothing_even_after_being_forgotten(server):
    await server.mod("block", user=server.other)
    assert server.other.mention in text(await server.mod("block"))
    await server.forget(server.other)
    before = await exported(server)
    assert "Got it" in text(await server.play("Yes", "Yes", player=server.other))
    refused = await server.other.click(await server.lose(server.other), label="Teach me")
    assert "turned off teaching" in text(refused.response)
    assert await exported(server) == before
    await server.mod("unblock", user=server.other)
    assert "Thanks" in text(await server.teach("a cow", "Does it moo?", player=server.other))


async def test_stats_show_the_score_and_both_leaderboards(server):
    await server.play("Yes", "Yes", player=server.moderator)
    shown = text(last(await server.player.slash(server.channel, "20q stats")))
    assert "Games played: **3**, and I won **33%**" in shown
    assert "**Stumped me most**\n1. player · 1\n2. other · 1\n" in shown
    assert "**Lessons that others confirmed**\n1. other · 1" in shown


async def test_forget_me_leaves_no_trace_of_the_id(server):
    user = server.other.user
    board = (await user.slash("20q play")).response
    await user.submit_modal(await user.click(board, label="Teach me"), {"thing": "a secret"})
    await server.play("Yes", "Yes")
    await server.play(player=server.other)
    await server.forget(server.other)

    stored = b"".join(file.read_bytes() for file in server.config.database.parent.glob("bot.db*"))
    for trace in (str(user.id).encode(), user.id.to_bytes(8, "big"), b"a secret"):
        assert trace not in stored
    assert await server.things() == ["a dog", "a cat"]
    assert await server.things(owners.direct_messages(user.id)) == []
    assert "a forgotten user taught a cat" in text(await server.mod("history"))


async def test_an_export_holds_no_user_id(server):
    export = json.dumps(json.loads(await exported(server)))
    assert str(server.player.id) not in export


def moderators_commands(bot):
    group = bot.tree.get_command(permissions.COMMAND)
    return [command for command in group.walk_commands() if isinstance(command, discord.app_commands.Command)]


async def test_a_member_gets_nothing_from_any_moderators_command(server):
    # The server has granted the command to everyone, so only the bot's own check stands in the way.
    [group] = [
        each for each in await server.env.bot.tree.fetch_commands() if each.name == permissions.COMMAND
    ]
    server.guild.set_command_permissions(group, {server.guild.default_role: True})
    samples = {"attachment": ("a.csv", TABLE), "user": server.other, "string": "cat", "integer": 1}
    before = await exported(server)
    for command in moderators_commands(server.env.bot):
        options = {
            option.display_name: option.choices[0].value if option.choices else samples[option.type.name]
            for option in command.parameters
            if option.required
        }
        reply = (await server.player.slash(server.channel, command.qualified_name, **options)).response
        assert reply.ephemeral
        assert "for moderators" in text(reply)
        for option in command.parameters:
            if option.autocomplete:
                assert (
                    await server.player.autocomplete(server.channel, command.qualified_name, option.name, "")
                    == []
                )
    assert await exported(server) == before


async def test_a_member_gets_nothing_from_any_moderators_button(server):
    for route in (route for route in ROUTES if route.startswith(permissions.ROUTE_PREFIX)):
        view = discord.ui.View().add_item(discord.ui.Button(label="Press", custom_id=f"{route}:1"))
        view.stop()
        message = await server.env.bot.get_channel(server.channel.id).send(view=view)
        assert "for moderators" in text((await server.player.click(message, label="Press")).response)


async def test_no_server_can_read_or_change_anothers_tree(server):
    _, channel, player, _, moderator = server.new_guild()
    assert "I give up" in text(await server.play(player=player, channel=channel))
    assert "Nothing yet" in text((await moderator.slash(channel, "20q-mod history")).response)
    assert "no entry 2" in text((await moderator.slash(channel, "20q-mod undo", entry=2)).response)
    assert await moderator.autocomplete(channel, "20q-mod thing show", "thing", "cat") == []
    assert await server.things() == ["a dog", "a cat"]


async def test_a_shared_tree_is_played_everywhere_and_moderated_from_one_server(server):
    server.config = server.config.model_copy(update={"shared_by": server.guild.id})
    await server.restart()
    _, channel, player, _, moderator = server.new_guild()
    assert "Does it purr?" in text(await server.play(player=player, channel=channel))
    assert "another server" in text((await moderator.slash(channel, "20q-mod history")).response)
    assert "a cat" in text(await server.mod("history"))


async def test_managing_one_channel_is_not_enough(server):
    overwrites = {server.other: discord.PermissionOverwrite(manage_messages=True)}
    room = server.guild.create_text_channel("room", overwrites=overwrites)
    assert "whole server" in text((await server.other.slash(room, "20q-mod reset")).response)


async def test_a_table_that_disagrees_can_be_taken_either_way(server):
    preview = await server.mod("import", file=("a.csv", b"thing,Does it purr?\ncat,no\n"))
    assert "a cat: Does it purr? no, not yes" in text(preview)
    await server.moderator.click(preview, label="Take them as corrections instead")
    assert "No\nDoes it purr?" in text(await server.mod("thing show", thing="cat"))


async def test_history_finds_a_removed_thing(server):
    await server.mod("thing remove", thing="cat")
    assert "Removed “a cat”" in text(await server.mod("history", thing="cat"))


async def test_a_lesson_under_way_follows_a_rename_and_stops_at_a_removal(server):
    first, second = [await server.name(await server.lose(), "a cat") for _ in range(2)]
    await server.mod("thing rename", thing="cat", name="tiger")
    await server.ask(first, "Does it climb trees?")
    assert await server.things() == ["a dog", "a tiger"]
    await server.mod("thing remove", thing="tiger")
    assert "removed that thing" in text(await server.ask(second, "Does it have stripes?"))
    assert await server.things() == ["a dog"]


async def test_being_forgotten_again_and_again_is_no_way_round_the_limits(server):
    await server.forget(server.other)
    await server.play("Yes", "Yes", player=server.other)
    await server.forget(server.other)
    board = await server.lose(server.other)
    assert "tomorrow" in text((await server.other.click(board, label="Teach me")).response)
    reply = await server.mod("undo", entry=2)
    assert "Undo all by the same person" in buttons(reply)
