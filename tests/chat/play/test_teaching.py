import json

import pytest

from storage.log import entries
from tests.chat.server import buttons, last, text


@pytest.fixture
async def server(server):
    await server.teach("a dog")
    return server


@pytest.mark.parametrize("typed", [" Dog", "a dog", "DOG!"])
async def test_a_known_thing_stays_one_thing_and_shows_what_differed(server, typed):
    await server.teach("a deck of cards", "Is it a living being?", "NO")
    board = await server.lose()
    await server.name(board, typed)
    assert await server.things() == ["a dog", "a deck of cards"]
    assert "Is it a living being? You said **no**; I expected yes." in text(board)


@pytest.mark.parametrize(("label", "known"), [("Yes, that", False), ("No, keep mine", True)])
async def test_a_near_name_is_offered_and_never_merged(server, label, known):
    await server.teach("an eagle", "Can it fly?")
    panel = await server.name(await server.lose(), "beagle")
    assert "Did you mean **an eagle**?" in text(panel)
    await server.player.click(panel, label=label)
    await server.ask(panel, "Does it hunt in a pack?")
    assert ("a beagle" in await server.things()) is known


async def test_a_question_is_reused_whatever_its_case_and_a_near_one_is_offered(server):
    await server.teach("an eagle", "Can it fly?")
    await server.teach("a kite", "can it FLY")
    panel = await server.teach("a wasp", "Does it fly?")
    assert "Did you mean **Can it fly**?" in text(panel)
    await server.player.click(panel, label="Yes, that")
    assert "Thanks" in text(panel)
    assert (await server.app.store.knowledge(server.owner)).questions.count == 1


@pytest.mark.parametrize("typed", ["y", "discord.gg/abc", "[click](https://example.com)"])
async def test_a_bad_name_is_asked_again_and_kept(server, typed):
    panel = await server.name(await server.lose(), typed)
    assert "⚠️" in text(panel)
    assert typed in json.dumps((await server.player.click(panel, label="Try again")).modal)


@pytest.mark.parametrize("typed", ["n", "What colour is it?", "Is it on www.example.com?"])
async def test_a_bad_question_is_asked_again_and_kept(server, typed):
    panel = await server.teach("a cat", typed)
    assert "⚠️" in text(panel)
    assert f'"{typed}"' in json.dumps((await server.player.click(panel, label="Change my question")).modal)
    assert await server.things() == ["a dog"]


async def test_a_question_that_is_the_same_for_both_is_doubted_once(server):
    await server.teach("an eagle", "Can it fly?")
    panel = await server.teach("a cat", "Can it fly?", "NO")
    assert "no for both a cat and a dog" in text(panel)
    assert "Thanks" in text(await server.ask(panel, "Can it fly?", "NO"))


@pytest.mark.parametrize(
    "name",
    [
        *("water", "the Moon", "an hour", "Mario", "scissors", "寿司", "🦆"),
        *("a titmouse", "a Sussex spaniel", "a sperm whale", "a Maine Coon"),
    ],
)
async def test_a_name_is_guessed_as_it_was_taught(server, name):
    await server.teach(name, "Is it special?")
    assert f"Is it {name}?" in text(await server.play("Yes"))


async def test_a_long_name_fits_the_form(server):
    name = "a " + "very " * 11 + "long word"
    assert "Thanks" in text(await server.teach(name, "Is it special?"))


@pytest.mark.parametrize("name", ["@everyone", "<@&123456789012345678>", "<@<@1>1>", "# big", "||x||"])
async def test_a_name_pings_nobody_and_formats_nothing(server, name):
    await server.teach(name, f"Is it like {name}?")
    board = await server.play("Yes")
    assert "Guess 2" in text(board)
    assert name.replace("#", "\n#") not in text(board)
    assert server.env.bot.allowed_mentions.to_dict() == {"parse": []}


async def test_a_shared_game_has_one_result_and_open_forms_survive_a_restart(server):
    board = await server.play(anyone=True)
    await server.other.click(board, label="No")
    members = {"a cat": server.other, "a boat": server.player}
    forms = {name: await member.click(board, label="Teach me") for name, member in members.items()}
    await server.restart()
    panels = {
        name: last(await each.submit_modal(forms[name], {"thing": name})) for name, each in members.items()
    }
    assert "Thanks" in text(await server.ask(panels["a cat"], "Does it purr?", player=server.other))
    assert "already told me" in text(
        last(await server.player.click(panels["a boat"], label="Save without one"))
    )
    assert await server.things() == ["a dog", "a cat"]
    assert "It was a cat" in text(board)


async def test_in_a_shared_game_only_those_who_played_can_teach(server):
    result = await server.other.click(await server.play("No", anyone=True), label="Teach me")
    assert result.modal is None
    assert "Only someone who played" in text(result.response)


async def test_a_question_form_submitted_again_is_not_stored_against_the_next_guess(server):
    await server.player.click(await server.teach("a cat"), label="Save without one")
    panel = await server.teach("a kangaroo")
    forms = [await server.player.click(panel, label="Write a question") for _ in range(2)]
    for form in forms:
        await server.player.submit_modal(form, {"question": "Is it a marsupial?", "answer": ["YES"]})
        await server.env.advance_time(5)
    told = [(await server.app.repairs.beliefs(server.owner, each)).answers for each in ("dog", "cat")]
    assert sorted(map(len, told)) == [0, 1]
    assert "my other guess" in text(panel)


async def test_the_line_after_a_list_is_not_drawn_inside_its_last_item(server):
    await server.teach("a deck of cards", "Is it a living being?", "NO")
    panel = await server.name(await server.lose(), "a dog")
    assert "yes.\n\nWhat question tells" in text(panel)


async def test_a_bystander_cannot_teach(server):
    result = await server.other.click(await server.lose(), label="Teach me")
    assert result.modal is None
    assert result.ephemeral


async def test_an_unfinished_lesson_adds_nothing_and_frees_the_channel(server):
    await server.name(await server.lose(), "a cat")
    assert "Is it a dog?" in text(await server.play(player=server.other))
    assert await server.things() == ["a dog"]


async def test_a_thing_can_be_saved_without_a_question(server):
    await server.player.click(await server.teach("a cat"), label="Save without one")
    board = await server.play("No")
    assert "Guess 2" in text(board)


@pytest.mark.parametrize(("name", "question"), [("a fucking cat", "Does it purr?"), ("a cat", "Is it shit?")])
async def test_rude_text_is_seen_by_nobody_until_approved(server, name, question):
    board = await server.lose()
    panel = await server.ask(await server.name(board, name), question)
    assert panel.ephemeral
    assert "moderator" in text(panel)
    assert "cat" not in text(board)
    assert await server.things() == ["a dog"]
    assert "1 waiting" in text(await server.mod("history"))

    queue = await server.mod("review")
    assert name in text(queue)
    await server.moderator.click(queue, label="Approve")
    assert "Nothing is waiting" in text(queue)
    assert question in text(await server.play())


async def test_a_server_can_review_every_lesson(server):
    await server.mod("review", **{"every-lesson": True})
    assert "moderator" in text(await server.teach("a cat", "Does it purr?"))
    await server.moderator.click(await server.mod("review"), label="Reject")
    assert await server.things() == ["a dog"]
    assert await server.app.history.waiting(server.owner) == 0


@pytest.mark.settings(lessons_per_hour=2)
async def test_lessons_are_limited_by_the_hour(server):
    await server.teach("a cat", "Does it purr?")
    board = await server.lose()
    assert "60 min" in text((await server.player.click(board, label="Teach me")).response)
    await server.env.advance_time(3601)
    assert "Write a question" in buttons(await server.name(board, "a cow"))


async def test_a_question_is_welcome_for_each_wrong_guess_and_each_is_saved_at_once(server):
    await server.player.click(await server.teach("a cat"), label="Save without one")
    panel = await server.teach("a cow", "Does it moo?")
    assert "a cow" in await server.things()
    assert "my other guess" in text(panel)
    assert "Thanks" in text(await server.ask(panel, "Does it give milk?"))
    assert not buttons(panel)
    told = [dict((await server.app.repairs.beliefs(server.owner, each)).answers) for each in ("dog", "cat")]
    assert sorted(map(list, told)) == [["Does it give milk?"], ["Does it moo?"]]


async def test_the_teacher_sees_how_it_will_be_guessed_and_can_mend_that(server):
    panel = await server.teach("gojo satoru")
    assert "“Is it **a gojo satoru**?”" in text(panel)
    form = await server.player.click(panel, label="Change the name")
    await server.player.submit_modal(form, {"thing": "gojo Satoru"})
    await server.player.click(panel, label="Save without one")
    assert await server.things() == ["a dog", "gojo Satoru"]


async def test_a_suggestion_shows_the_name_that_matched_and_the_name_can_be_typed_again(server):
    await server.teach("a kangaroo", "Does it hop?")
    await server.player.click(await server.teach("a wallaby"), label="Save without one")
    await server.mod("thing merge", thing="a wallaby", into="a kangaroo")
    panel = await server.teach("walaby")
    assert "Did you mean **a kangaroo** (also called a wallaby)?" in text(panel)
    form = await server.player.click(panel, label="Type it again")
    await server.player.submit_modal(form, {"thing": "wasabi"})
    assert "What question tells **wasabi**" in text(panel)


async def test_a_lesson_with_a_question_for_each_wrong_guess_is_one_undo(server):
    await server.player.click(await server.teach("a cat"), label="Save without one")
    first = await entries.newest(server.app.database, server.owner) + 1
    await server.ask(await server.teach("a cow", "Does it moo?"), "Does it give milk?")
    await server.app.history.undo(server.owner, first)
    assert await server.things() == ["a dog", "a cat"]
    assert (await server.app.store.knowledge(server.owner)).questions.count == 0
