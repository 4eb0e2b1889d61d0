from hypothesis import given
from hypothesis import strategies as st

from bot.game.play.answers import Answer
from bot.game.play.game import Game, Turn
from bot.game.play.lesson_changes import Difference
from bot.game.play.lesson_dialogue import Draft
from bot.services.play.codec import read_board, write_board
from bot.services.play.draft_codec import read_draft, write_draft
from bot.services.play.state import Board

# As format 1 wrote them.
BOARD = (
    '{"play":{"turns":[[false,"fly","Can it fly?",0.36,0.75],[true,"a dgo","寿司",0.6,null]]},'
    '"differences":[["Can it fly?",0.75,0.0]],"teacher":4,"revealed":"a bat","counts":false}'
)
DRAFT = (
    '{"stage":"question","thing":"a bat","question":"Is it red?","answer":0.0,"problem":"p","suggestion":"s",'
    '"rival":"a dog","rival_ref":"a dgo","thing_ref":"bat","more_rivals":["a car"],"saved":1,'
    '"differences":[["Can it fly?",0.75,0.0]],"doubted":"d","held":true}'
)
DIFFERENCES = (Difference("Can it fly?", Answer.PROBABLY, Answer.NO),)


def test_a_format_1_game_reads_as_it_was_saved():
    board = read_board(BOARD)
    turns = (Turn(False, "fly", "Can it fly?", 0.36, Answer.PROBABLY), Turn(True, "a dgo", "寿司", 0.6))
    assert (board.play, board.differences) == (Game(turns), DIFFERENCES)
    assert (board.teacher, board.revealed, board.counts) == (4, "a bat", False)


def test_a_format_1_draft_reads_as_it_was_saved():
    assert read_draft(DRAFT) == Draft(
        stage="question",
        thing="a bat",
        question="Is it red?",
        answer=Answer.NO,
        problem="p",
        suggestion="s",
        rival="a dog",
        rival_ref="a dgo",
        thing_ref="bat",
        more_rivals=("a car",),
        saved=1,
        differences=DIFFERENCES,
        doubted="d",
        held=True,
    )


def with_every_field(kind, **chosen):
    """So that a field which is added to the class, but not to the codec, fails here."""
    return st.builds(kind, **dict.fromkeys(kind.__annotations__, ...) | chosen)


TURNS = st.lists(with_every_field(Turn, sure=st.floats(0, 1)), max_size=3).map(tuple)


@given(with_every_field(Board, play=with_every_field(Game, turns=TURNS)), with_every_field(Draft))
def test_every_field_is_saved(board, draft):
    assert read_board(write_board(board)) == board
    assert read_draft(write_draft(draft)) == draft
