"""The JSON in which games and lesson drafts are stored. Every later release must go on reading it.

Each key and position is spelled out, so that renaming or reordering a class's fields cannot change it.
A new key needs a default for the rows that lack it.
"""

import json
from collections.abc import Iterable
from typing import Any

from bot.game.play.answers import Answer
from bot.game.play.game import Game, Turn
from bot.game.play.lesson_changes import Difference
from bot.game.play.lesson_dialogue import Draft
from bot.services.play.state import Board

_dump = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def write_board(board: Board) -> str:
    turns = [[t.is_guess, t.ref, t.text, t.sure, t.answer and t.answer.value] for t in board.play.turns]
    return _dump(
        {
            "play": {"turns": turns},
            "differences": _write_differences(board.differences),
            "teacher": board.teacher,
            "revealed": board.revealed,
            "counts": board.counts,
        }
    )


def read_board(text: str) -> Board:
    saved = json.loads(text)
    turns = tuple(
        Turn(is_guess=is_guess, ref=ref, text=words, sure=sure, answer=_read_answer(answer))
        for is_guess, ref, words, sure, answer in saved["play"]["turns"]
    )
    differences = _read_differences(saved["differences"])
    return Board(Game(turns), differences, saved["teacher"], saved["revealed"], saved["counts"])


def write_draft(draft: Draft) -> str:
    return _dump(
        {
            "stage": draft.stage,
            "thing": draft.thing,
            "question": draft.question,
            "answer": draft.answer and draft.answer.value,
            "problem": draft.problem,
            "suggestion": draft.suggestion,
            "rival": draft.rival,
            "rival_ref": draft.rival_ref,
            "thing_ref": draft.thing_ref,
            "more_rivals": draft.more_rivals,
            "saved": draft.saved,
            "differences": _write_differences(draft.differences),
            "doubted": draft.doubted,
            "held": draft.held,
        }
    )


def read_draft(text: str) -> Draft:
    saved = json.loads(text)
    return Draft(
        stage=saved["stage"],
        thing=saved["thing"],
        question=saved["question"],
        answer=_read_answer(saved["answer"]),
        problem=saved["problem"],
        suggestion=saved["suggestion"],
        rival=saved["rival"],
        rival_ref=saved["rival_ref"],
        thing_ref=saved["thing_ref"],
        more_rivals=tuple(saved.get("more_rivals", ())),
        saved=saved.get("saved", 0),
        differences=_read_differences(saved["differences"]),
        doubted=saved["doubted"],
        held=saved["held"],
    )


def _read_answer(share: float | None) -> Answer | None:
    return None if share is None else Answer(share)


def _write_differences(differences: Iterable[Difference]) -> list[Any]:
    return [[each.question, each.said.value, each.most_say.value] for each in differences]


def _read_differences(saved: list[Any]) -> tuple[Difference, ...]:
    return tuple(Difference(question, Answer(said), Answer(others)) for question, said, others in saved)
