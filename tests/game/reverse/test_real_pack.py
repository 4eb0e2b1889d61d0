"""The reverse game on the real pack, with the real phrasebook."""

from functools import cache

import numpy as np
import pytest

from bot.formats.knowledge.phrasebook import read_phrasebook
from bot.game.knowledge.changes import PICKED, VOTE, Change, Edit
from bot.game.play.game import THEMES
from bot.game.reverse.game import HINTS, ReverseGame
from bot.game.reverse.meanings import Verdict
from bot.game.reverse.pool import KnownThing
from bot.game.reverse.turns import Action, Referee
from bot.refusal import Refusal
from bot.services.reverse.secrets import pool_of
from tests.game.starter import knowledge_of, the_real_pack

YES, NO = {Verdict.YES, Verdict.MOSTLY}, {Verdict.NO, Verdict.RARELY}
NOT_YES, NOT_NO = set(Verdict) - YES, set(Verdict) - NO


@cache
def starter():
    return knowledge_of(the_real_pack())


@cache
def game_about(name, knowledge=None):
    knowledge = knowledge or starter()
    return ReverseGame(pool().secret(KnownThing.of(knowledge, knowledge.things.find(name))))


def pool():
    return pool_of(the_real_pack())


def referee():
    return Referee(starter(), pool().questions, pool().clues)


def answer(name, question, knowledge=None):
    return referee().take(game_about(name, knowledge), Action("ask", question)).move.verdict


def test_every_tag_in_the_phrasebook_is_in_the_pack():
    assert sorted(pool().phrasebook.missing_tags) == []


def test_a_tag_that_the_pack_has_lost_does_no_harm():
    lost = {"alive", "japan", "breadbox", "famous"}
    book = read_phrasebook([item for item in the_real_pack().questions.items if item.starter not in lost])
    assert book.missing_tags >= lost
    assert {"alive", "!alive", "!breadbox", "+realperson"}.isdisjoint(book.meanings)
    assert "Are they Japanese?" in book.meanings["japan"].wordings


@pytest.mark.parametrize(
    ("name", "question", "fair"),
    [
        ("Lionel Messi", "is he alive", YES),
        ("Albert Einstein", "is he alive", NO),
        ("Lionel Messi", "does it have legs", YES),
        ("Lionel Messi", "is it an animal", NO),
        ("Lionel Messi", "does he play sports", YES),
        ("Taylor Swift", "Have they played for the Lakers?", NO),
        ("Taylor Swift", "do they speak english", YES),
        ("Elon Musk", "is he rich", NOT_NO),
        ("Goku", "is it bigger than a breadbox", YES),
        ("Goku", "is it small", NO),
        ("Goku", "is he from japan", YES),
        ("Goku", "is it a real person", NO),
        ("Goku", "can he fly", YES),
        ("Nintendo", "is it japanese", YES),
        ("sushi", "is it japanese", YES),
        ("Batman", "is he from naruto", NO),
        ("Captain America", "is he muscular", NOT_NO),
        ("a banana", "is it a rapper", NOT_YES),
        ("a banana", "is it a girl", {Verdict.IRRELEVANT}),
        ("a dog", "is it a girl", {Verdict.SOMETIMES}),
    ],
)
def test_an_answer_outside_its_scope_is_not_wrong(name, question, fair):
    assert answer(name, question) in fair


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("is it a living thing", "alive"),
        ("can u eat it", "edible"),
        ("dose it lay egs", "eggs"),
        ("IS IT AN ANIMAL??", "animal"),
        ("from an anime", "anime"),
        ("bigger then a bread box", "breadbox"),
        ("is it smaller than a car", "!overcar"),
    ],
)
def test_casual_words_are_understood(typed, key):
    assert pool().questions.understood(typed).key == key


@pytest.mark.parametrize(
    "typed", ["is it not a fish", "is it bigger than a llama", "is it", "🙂", "red or blue"]
)
def test_doubtful_words_cost_no_turn(typed):
    outcome = referee().take(game_about("a chair"), Action("ask", typed))
    assert (outcome.move, outcome.game.turns) == (None, 0)


def test_half_a_word_is_completed():
    assert "electric" in [meaning.key for meaning in pool().questions.nearest("does it use elec", 5)]


def test_each_question_as_it_is_shown_leads_to_itself():
    meanings = pool().questions.meanings.values()
    assert [each.text for each in meanings if pool().questions.understood(each.text) is not each] == []


def test_offers_and_suggestions_do_not_depend_on_the_secret():
    games = [game_about("Goku"), game_about("a chair")]
    offers = [referee().take(game, Action("ask", "is it red or blue")).offers for game in games]
    assert offers[0] and offers[0] == offers[1]
    assert referee().suggestions(games[0], 3) == referee().suggestions(games[1], 3) != []


@pytest.mark.parametrize(
    ("name", "typed", "verdict"),
    [
        ("Albert Einstein", "einstien", Verdict.YES),
        ("Monkey D. Luffy", "is it luffy from one piece?", Verdict.YES),
        ("Spider-Man", "spiderman", Verdict.YES),
        ("a giraffe", "girafes", Verdict.YES),
        ("Steve (Minecraft)", "steve", Verdict.YES),
        ("a house", "a horse", Verdict.NO),
        ("Mickey Mouse", "a mouse", Verdict.SOMETIMES),
        ("Michael Jordan", "jordan", Verdict.YES),
        ("a polar bear", "bear", Verdict.SOMETIMES),
    ],
)
def test_a_guess_is_judged_by_any_name_or_near_spelling(name, typed, verdict):
    assert referee().take(game_about(name), Action("guess", typed)).move.verdict is verdict


def test_a_name_that_is_asked_is_a_guess():
    assert referee().take(game_about("a dog"), Action("ask", "is it a dog")).game.is_solved
    assert referee().take(game_about("a dog"), Action("ask", "is it goku")).game.turns == 1
    assert referee().take(game_about("a dog"), Action("ask", "is it cold")).move.kind == "question"


def test_hints_are_true_and_run_out():
    game = game_about("a polar bear")
    for _ in range(HINTS):
        game = referee().take(game, Action("hint")).game
    assert [game.secret.verdicts[move.key] for move in game.moves[:2]] == [Verdict.YES] * 2
    assert game.moves[2].text == "The name is a p•••• ••••"
    with pytest.raises(Refusal, match="all 3 hints"):
        referee().take(game, Action("hint"))


def test_every_theme_has_enough_secrets():
    assert min(len(pool().candidates(starter(), theme)) for theme in THEMES) >= 30


def test_one_dispute_does_not_overturn_an_answer_but_many_do():
    game = referee().take(game_about("Lionel Messi"), Action("ask", "is he alive")).game
    vote = referee().vote(game, 0, Verdict.NO)
    for players, fair in ((1, YES), (3, NO)):
        knowledge = knowledge_of(the_real_pack(), [(player + 1, vote) for player in range(players)])
        assert answer("Lionel Messi", "is he alive", knowledge) in fair


def test_a_taught_thing_can_come_up_once_it_is_confirmed_and_has_firm_answers():
    said = sorted(starter().beliefs(starter().things.find("a dog")).items(), key=lambda cell: -cell[1])[:15]
    votes = np.array([(0, PICKED, 1, 0), *((0, at, 1, 0) for at in range(len(said)))], VOTE)
    refs = [starter().questions.ref(question) for question, _ in said]
    game = Change([Edit("thing", "add", "Rex\t1", ["our Rex"])], ["Rex\t1"], refs, votes, capped=True)
    by_one, by_three = (
        knowledge_of(the_real_pack(), [(n, game) for n in who]) for who in ([1, 1], [1, 2, 3])
    )
    rex = by_three.things.find("our Rex")
    assert rex not in pool().candidates(by_one, "anything", ["Rex\t1"])
    assert rex not in pool().candidates(by_three, "anything")
    assert rex in pool().candidates(by_three, "animals", ["Rex\t1"])
    assert rex not in pool().candidates(by_three, "food", ["Rex\t1"])
    assert answer("our Rex", "is it alive", by_three) is Verdict.YES


@pytest.mark.parametrize(
    "typed",
    [
        "does it have 8 legs",
        "is she latina",
        "is he white",
        "does it have lots of trees",
        "is it chicken",
        "is it bigger than a dog",
        "is it endangered",
        "is he over 45",
        "does he have a sidekick",
    ],
)
def test_words_that_only_resemble_a_question_get_offers_and_cost_no_turn(typed):
    outcome = referee().take(game_about("a chair"), Action("ask", typed))
    assert outcome.move is None and outcome.offers


@pytest.mark.parametrize(
    ("name", "question", "fair"),
    [
        ("a husky", "does it eat meat", YES),
        ("an owl", "is it nocturnal", YES),
        ("a giraffe", "would u see it at a zoo", YES),
        ("a wolf", "does it hunt in packs", YES),
        ("Jackie Chan", "does he do martial arts", YES),
        ("Robert Downey Jr.", "has he been in marvel", YES),
        ("Tom Hanks", "is he over 50", YES),
        ("Billie Eilish", "is she over 40", NO),
        ("Breaking Bad", "is it fictional", YES),
        ("Goku", "is it shonen", YES),
        ("cheese", "is it vegan", NO),
        ("Pikachu", "is it gen 1", YES),
        ("a hedgehog", "does it hibernate", YES),
        ("a lion", "does it hibernate", NO),
        ("Saturn", "does it have rings", YES),
        ("India", "does it border china", YES),
        ("France", "does it border china", NO),
        ("a mosquito", "does it suck blood", YES),
    ],
)
def test_an_answer_is_to_the_question_that_was_asked(name, question, fair):
    assert answer(name, question) in fair


def after(name, *questions):
    game = game_about(name)
    for question in questions:
        game = referee().take(game, Action("ask", question)).game
    return game


def test_offers_follow_what_players_have_found_out():
    def first_offer(game):
        return referee().take(game, Action("ask", "is it a king")).offers[0].action.text

    assert first_offer(after("France", "is it a country")) == "monarchy"
    assert first_offer(after("Goku", "is it a fictional character")) == "royalborn"


def test_a_person_is_called_they_only_once_players_know():
    assert after("Tom Hanks", "is it american").moves[-1].text.startswith("Is it American")
    assert (
        after("Tom Hanks", "a real person?", "is it american").moves[-1].text.startswith("Are they American")
    )


@pytest.mark.parametrize(
    ("name", "earlier", "typed", "shown"),
    [
        ("Tom Hanks", ["is it a person"], "is it a video game", "Is it a video game"),
        ("Tom Hanks", ["is it a real person"], "can it move by itself", "Can it move by itself?"),
        ("Tom Hanks", [], "is he american", "Are they American"),
        ("Tom Hanks", [], "is it male", "Is it male?"),
        ("a chair", [], "is it male", "Is it male?"),
        ("a chair", ["is it a person"], "male?", "Is it male?"),
    ],
)
def test_the_pronoun_follows_what_players_know_and_typed(name, earlier, typed, shown):
    assert after(name, *earlier, typed).moves[-1].text.startswith(shown)


@pytest.mark.parametrize(
    "typed", ["idk", "yes", "9", "hello", "does it owe taxes", "would it fit in a microwave", "i give up"]
)
def test_words_that_are_near_no_question_get_no_offers(typed):
    outcome = referee().take(game_about("a chair"), Action("ask", typed))
    assert outcome.move is None and not outcome.offers


def test_an_offer_suits_what_is_still_possible():
    offers = referee().take(after("Eminem", "is it a real person"), Action("ask", "is it red or blue")).offers
    assert offers and not any("flag" in offer.label for offer in offers)


@pytest.mark.parametrize("typed", ["what color is it", "How many legs does it have?", "who made it"])
def test_an_open_question_is_not_answered(typed):
    with pytest.raises(Refusal, match="only answer yes or no"):
        after("a chair", typed)


@pytest.mark.parametrize("typed", ["hint", "Hint please!", "can i have a hint?", "give me another clue"])
def test_a_hint_can_be_asked_for_in_words(typed):
    assert after("a chair", typed).hints == 1


@pytest.mark.parametrize("typed", ["i think its a chair", "my guess is a chair", "what about a chair?"])
def test_a_guess_can_be_made_in_words(typed):
    assert after("a chair", typed).is_solved


@pytest.mark.parametrize("typed", ["is it cringe", "is it a thing"])
def test_a_word_that_happens_to_be_a_name_costs_no_turn(typed):
    assert after("a chair", typed).turns == 0


def test_dead_is_not_deadly():
    assert answer("Albert Einstein", "is it dead") in YES
    assert answer("a shark", "is it dead") in NOT_YES


def test_a_name_counts_without_its_qualifier():
    move = referee().take(game_about("Captain America"), Action("guess", "black panther")).move
    assert move.text == "Black Panther (Marvel)"


def test_a_mountain_is_close_to_a_volcano():
    assert referee().take(game_about("a volcano"), Action("guess", "mountain")).move.reply == "Close"


def test_a_hint_does_not_name_the_secret():
    game = after("a gun", "is it a weapon")
    for _ in range(HINTS - 1):
        game = referee().take(game, Action("hint")).game
    assert [move.text for move in game.moves if "gun" in move.text] == []
