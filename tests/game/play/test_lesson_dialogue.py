import numpy as np
import pytest

from bot.game.knowledge.changes import Change, Edit
from bot.game.knowledge.knowledge import Knowledge
from bot.game.play.answers import Answer
from bot.game.play.game import Game, Turn
from bot.game.play.lesson_changes import differences, game_about
from bot.game.play.lesson_dialogue import PLACING_QUESTIONS, Draft, Lesson, TypedQuestion, TypedThing
from tests.game.starter import knowledge_of, own_answers, play, the_real_pack


class Teacher:
    """A player of the real pack, whose lessons are learned at once."""

    def __init__(self):
        self.knowledge, self.log = knowledge_of(the_real_pack()), []

    def loses_like(self, name):
        """Answer as for this thing, and say no to every guess."""
        self.answers = own_answers(*the_real_pack().quarters(np.array([self.knowledge.things.find(name)])))
        self.game, self.draft = play(self.knowledge, -2, self.answers), Draft()
        return self

    def says(self, *replies):
        for reply in replies:
            reply = TypedThing(reply) if isinstance(reply, str) else reply
            self.draft, contribution = Lesson(self.knowledge, self.game).advance(self.draft, reply)
            if contribution:
                self.log.append((1, contribution.change))
                self.knowledge.learn(self.log[-1:])
        return self.draft

    def in_memory_and_after_a_restart(self):
        return self.knowledge, Knowledge(the_real_pack(), self.log)


SKIP = TypedQuestion("")


@pytest.fixture
def teacher():
    return Teacher()


@pytest.fixture(scope="module")
def much_named():
    """A thing of the pack with two other names."""
    return next(thing for thing in the_real_pack().things.items if len(thing.other_names) > 1)


def test_a_match_by_another_name_is_a_question_and_yes_is_that_thing(teacher, much_named):
    other = much_named.other_names[0]
    draft = teacher.loses_like(much_named.name).says(other)
    assert (draft.stage, draft.suggestion, draft.matched) == ("similar thing", much_named.name, other)
    assert not teacher.log
    assert teacher.says(True).thing == much_named.name


def test_keeping_mine_makes_a_new_thing_even_with_the_very_same_answers(teacher, much_named):
    before = teacher.knowledge.things.count
    for other in much_named.other_names[:2]:
        teacher.loses_like(much_named.name).says(other, False, SKIP)
    for knowledge in teacher.in_memory_and_after_a_restart():
        things = knowledge.things
        assert things.count == before + 2
        assert len({things.find(name) for name in much_named.names[:3]}) == 3
        assert things[things.find(much_named.name)].names == (much_named.name, *much_named.other_names[2:])


def test_a_name_that_a_moderator_merged_away_can_be_taught_again(teacher):
    things = teacher.knowledge.things
    merge = Edit("thing", "merge", things.ref(things.find("a wrist")), [things.ref(things.find("an elbow"))])
    teacher.log.append((None, Change([merge])))
    teacher.knowledge = knowledge_of(the_real_pack(), teacher.log)
    assert teacher.loses_like("an elbow").says("a wrist").suggestion == "an elbow"
    teacher.says(False, SKIP)
    for knowledge in teacher.in_memory_and_after_a_restart():
        things = knowledge.things
        assert [things[things.find(name)].name for name in ("wrist", "elbow")] == ["a wrist", "an elbow"]


def test_a_slip_for_another_name_shows_that_name_and_can_be_typed_again(teacher):
    draft = teacher.loses_like("a dog").says("hipo")
    assert (draft.suggestion, draft.matched) == ("a hippopotamus", "a hippo")
    assert teacher.says("a flumph").thing == "a flumph"


@pytest.mark.parametrize(
    ("known", "typed"),
    [("Zubwix", "Quintus Zubwix"), ("Quintus Zubwix", "quintus"), ("Quintus Zubwix", "Zubwix Quintus")],
)
def test_a_longer_shorter_or_reordered_name_gets_a_suggestion(teacher, known, typed):
    teacher.loses_like("Mario").says(known, SKIP)
    assert teacher.loses_like("Mario").says(typed).suggestion == known


@pytest.mark.parametrize("typed", ["a dоg", "ᴀ ᴅᴏɢ", "🅳🅾🅶"], ids=ascii)
def test_a_name_in_look_alike_letters_is_the_known_thing(teacher, typed):
    draft = teacher.loses_like("a cat").says(typed)
    assert (draft.thing, draft.was_known) == ("a dog", True)


def test_a_thing_that_was_taught_in_look_alike_letters_is_found_by_its_plain_name(teacher):
    teacher.loses_like("a cat").says("a ᴢᴜʙᴡɪx", SKIP)
    assert teacher.loses_like("a cat").says("zubwix").thing == "a ᴢᴜʙᴡɪx"


@pytest.mark.parametrize("typed", ["сар", "ΚΕΥ", "🇮🇹"], ids=ascii)
def test_a_name_with_no_latin_word_stays_itself(teacher, typed):
    draft = teacher.loses_like("a cat").says(typed)
    assert (draft.thing, draft.was_known) == (typed, False)


@pytest.mark.parametrize(("like", "reads"), [("Mario", "Quintus Zubwix"), ("a cat", "a quintus zubwix")])
def test_a_name_in_lower_case_is_worded_as_the_guesses_were(teacher, like, reads):
    assert teacher.loses_like(like).says("quintus zubwix").thing == reads


@pytest.mark.parametrize("mended", ["zorvite", "the Zorvite", "ZORVITE"])
def test_a_mended_wording_is_kept_as_typed(teacher, mended):
    assert teacher.loses_like("a cat").says("zorvite").thing == "a zorvite"
    teacher.says(mended, SKIP)
    things = teacher.knowledge.things
    assert things[things.find("zorvite")].name == mended


def test_a_thing_that_is_hidden_from_play_is_neither_suggested_nor_revealed(teacher):
    teacher.loses_like("a cat").says("a zorvite", SKIP)
    knowledge = teacher.loses_like("a cat").knowledge
    knowledge.hide([("thing", knowledge.things.ref(knowledge.things.find("zorvite")))])
    assert "reported" in teacher.says("zorvite").problem
    assert teacher.says("zorvitte").suggestion == ""


def test_a_new_thing_is_placed_by_questions_that_have_not_been_asked(teacher):
    draft = teacher.loses_like("a cat").says("a zorvite", SKIP)
    asked = []
    while draft.stage == "placing":
        asked.append(draft.question)
        draft = teacher.says(Answer.MAYBE if len(asked) == 1 else Answer.NO)
    assert draft.stage == "done"
    assert 3 <= len(asked) == len(set(asked)) <= PLACING_QUESTIONS
    assert not set(asked) & {turn.text for turn in teacher.game.turns}
    for knowledge in teacher.in_memory_and_after_a_restart():
        beliefs = knowledge.beliefs(knowledge.things.find("zorvite"))
        assert [beliefs.get(knowledge.questions.find(each)) for each in asked] == [None] + [0] * len(
            asked[1:]
        )
        assert [
            each.age for each in knowledge.recent_lessons.of(1, knowledge.things, knowledge.questions)
        ] == [0]


def test_placing_can_be_skipped_and_is_not_offered_for_a_known_thing(teacher):
    assert teacher.loses_like("a cat").says("a zorvite", SKIP, False).stage == "done"
    assert teacher.loses_like("a cat").says("a spoon", SKIP).stage == "done"


@pytest.mark.parametrize(("players", "verdict"), [(0, "I expected"), (1, "I expected"), (2, "most say")])
def test_one_person_is_not_called_most(teacher, players, verdict):
    knowledge = teacher.knowledge
    dog, asked = knowledge.things.find("a dog"), knowledge.questions.find("Is it an animal?")

    def saying(answer):
        return Game((Turn(False, knowledge.questions.ref(asked), "", 0, answer),))

    for player in [*range(1, players + 1)] * 2:
        knowledge.learn([(player, game_about(knowledge, saying(Answer.YES), dog).change)])
    [difference] = differences(knowledge, saying(Answer.NO), dog)
    assert difference.verdict == f"{verdict} yes"


def test_part_of_a_proper_name_is_shown_as_one(teacher):
    draft = teacher.loses_like("a dog").says("kendrick")
    assert (draft.thing, draft.suggestion) == ("Kendrick", "Kendrick Lamar")


@pytest.mark.parametrize("copied", ["a dog", "pizza", "Lionel Messi", "a penguin", "a toaster"])
def test_a_lesson_that_copies_a_well_known_thing_is_another_players_second_guess(teacher, copied):
    knowledge = teacher.loses_like(copied).knowledge
    draft = teacher.says("a zorbix", SKIP)
    while draft.stage == "placing":
        draft = teacher.says(Answer(teacher.answers[knowledge.questions.find(draft.question)]))
    game = play(knowledge, knowledge.things.find("a zorbix"), teacher.answers, player=2)
    guesses = [turn.text for turn in game.turns if turn.is_guess]
    assert guesses == [knowledge.things[knowledge.things.find(copied)].name, "a zorbix"]
