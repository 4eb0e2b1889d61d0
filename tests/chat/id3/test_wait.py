from tests.chat.id3.conversation import ask
from tests.chat.server import buttons, last, text
from tests.id3.tables import csv

FRENCH = {"patrons": "Full", "hungry": "Yes", "type": "French"}


async def test_a_verdict_says_what_played_no_part_how_the_tie_went_and_that_the_true_tree_differs(server):
    said = text(await ask(server, "wait", **FRENCH, waitestimate="75")).replace("\\", "")
    assert "## Wait" in said and "A tie goes to the class that training met first: Yes." in said
    assert "Played no part: WaitEstimate = >60." in said
    assert "true tree says Don't wait, because Patrons = Full and WaitEstimate = >60." in said


async def test_the_true_tree_is_silent_if_it_agrees_or_would_need_more(server):
    assert "true tree" not in text(await ask(server, "wait", **FRENCH))
    assert "true tree" not in text(await ask(server, "wait", **FRENCH, waitestimate="0-10"))


async def test_an_unused_option_is_remembered_through_the_questions(server):
    assert "Played no part: Bar = Yes." in text(await ask(server, "wait", "Full", "No", bar="Yes"))


async def test_any_cuisine_can_be_typed_or_pressed(server):
    typed = text(await ask(server, "wait", patrons="Full", hungry="Yes", type="Tex-Mex"))
    assert "No example covers this" in typed and "as a cuisine other than" in typed
    assert "No example covers this" in text(await ask(server, "wait", "Full", "Yes", "Other"))


async def test_typed_minutes_are_suggested_before_the_ranges(server):
    async def suggested(option, typed):
        return [
            each["value"] for each in await server.player.autocomplete(server.channel, "wait", option, typed)
        ]

    assert await suggested("waitestimate", "") == ["0-10", "10-30", "30-60", ">60"]
    assert await suggested("waitestimate", "3") == ["3", "30-60"]
    assert [await suggested("type", typed) for typed in ("fr", "Greek")] == [["French"], ["Greek"]]


async def test_back_from_a_verdict_asks_the_last_question_that_mattered(server):
    message = await ask(server, "wait", "Back", patrons="Full", hungry="No", raining="Yes")
    assert "## Are you hungry?" in text(message) and "Raining = Yes" in text(message)
    assert "## Are you hungry?" in text(await ask(server, "wait", "Full", "Decide now", "Back"))


async def test_what_you_would_do_stands_from_then_on_for_you_alone_in_every_server(server):
    assert "## Wait" in text(await ask(server, "wait", "Full", "No", "I'd wait"))
    await server.restart()
    said = text(await ask(server, "wait", "Full", "No"))
    assert "## Wait" in said and "You said so yourself" in said and "your own tree" in said
    guild, channel, *_ = server.new_guild()
    elsewhere = guild.add_member(server.player.user)
    assert "## Wait" in text(last(await elsewhere.slash(channel, "wait", patrons="Full", hungry="No")))
    assert "## Don't" in text(
        last(await server.other.slash(server.channel, "wait", patrons="Full", hungry="No"))
    )


async def test_your_latest_word_stands_and_undo_brings_back_the_one_before(server):
    await ask(server, "wait", "Some", "I'd wait")
    message = await ask(server, "wait", "Some", "I'd leave")
    assert "## Don't wait" in text(await ask(server, "wait", "Some"))
    await server.player.click(message, label="Undo")
    assert "## Wait" in text(message) and "your 1 answer" in text(message)


async def test_an_old_undo_does_not_take_back_a_later_answer(server):
    old = await ask(server, "wait", "Some", "I'd leave")
    await ask(server, "wait", "None", "I'd wait")
    assert "no longer your latest" in text(last(await server.player.click(old, label="Undo")))


async def test_your_word_stands_on_a_scenario_that_you_left_vague(server):
    await ask(server, "wait", "Don't know", "No", "I'd wait")
    assert "## Wait" in text(await ask(server, "wait", hungry="No"))


async def test_your_word_on_another_cuisine_is_not_taken_for_french(server):
    await ask(server, "wait", "Full", "Yes", "Other", "I'd leave")
    assert "## Don't wait" in text(await ask(server, "wait", **FRENCH | {"type": "Greek"}))
    assert "## Don't wait" in text(await ask(server, "wait", "Full", "Yes", "Other"))
    assert "You said so" not in text(await ask(server, "wait", **FRENCH))


async def test_the_quiz_teaches_your_tree_and_back_asks_again(server):
    quiz = await ask(server, "wait", "My taste", "Take the quiz")
    first = text(quiz)
    for label in ("I'd wait", "Back"):
        await server.player.click(quiz, label=label)
    assert text(quiz) == first
    while "I'd wait" in buttons(quiz):
        await server.player.click(quiz, label="I'd leave" if "raining" in text(quiz) else "I'd wait")
    assert "learned from your 10 answers." in text(quiz)
    assert "## Don't wait" in text(await ask(server, "wait", "Yes"))
    await server.player.click(quiz, label="See my tree")
    assert quiz.ephemeral and (await quiz.attachments[0].read()).startswith(b"\x89PNG")


async def test_going_back_to_the_books_tree_keeps_your_answers(server):
    taste = await ask(server, "wait", "Some", "I'd leave", "My taste", "Use the book's tree")
    assert "## Wait" in text(await ask(server, "wait", "Some"))
    await server.player.click(taste, label="Use my tree")
    assert "## Don't wait" in text(await ask(server, "wait", "Some"))


async def test_erasing_and_forget_me_leave_nothing(server):
    await ask(server, "wait", "Some", "I'd leave", "My taste", "Erase my answers", "Erase them")
    assert not await server.app.database.read("SELECT * FROM tastes")
    old = await ask(server, "wait", "Some", "I'd leave")
    await server.forget(server.player)
    assert not await server.app.database.read("SELECT * FROM tastes")
    assert "no tree of your own" in text(last(await server.player.click(old, label="Start again")))


async def test_a_servers_tree_on_other_attributes_asks_for_no_opinion(server):
    await server.mod("train", name="restaurant", file=("t.csv", csv("Band Wait / Live Yes / None No")))
    assert "I'd wait" not in buttons(await ask(server, "wait", "Live"))
