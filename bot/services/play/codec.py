"""The JSON in which games are stored. Every later release must go on reading it.

Each key and position is spelled out, so that renaming or reordering a class's fields cannot change it.
A new key needs a default for the rows that lack it.
"""

import json
from collections.abc import Iterable
from typing import Any

import pydantic_core

from bot.game.play.answers import Answer
from bot.game.play.game import ANYTHING, Game, Turn
from bot.game.play.lesson_changes import Difference
from bot.services.play.state import Board, Choice


def dump(value: object) -> str:
    # Several times faster than `json.dumps`, and it runs at every click.
    return pydantic_core.to_json(value).decode()


def write_board(board: Board) -> str:
    play = board.play
    turns = [
        [t.is_guess, t.ref, t.text, t.sure, t.answer and t.answer.value, t.about, t.close] for t in play.turns
    ]
    return dump(
        {
            "play": {
                "turns": turns,
                "theme": play.theme,
                "player": play.player,
                "is_extended": play.is_extended,
            },
            "differences": write_differences(board.differences),
            "teacher": board.teacher,
            "revealed": board.revealed,
            "counts": board.counts,
            "lost_at": board.lost_at,
            "last_vote": [[choice.name, count] for choice, count in board.last_vote],
        }
    )


def read_board(text: str) -> Board:
    saved = json.loads(text)
    play = saved["play"]
    game = Game(
        turns=tuple(_read_turn(*turn) for turn in play["turns"]),
        theme=play.get("theme", ANYTHING),
        player=play.get("player"),
        is_extended=play.get("is_extended", False),
    )
    return Board(
        play=game,
        differences=read_differences(saved["differences"]),
        teacher=saved["teacher"],
        revealed=saved["revealed"],
        counts=saved["counts"],
        lost_at=saved.get("lost_at", 0),
        last_vote=tuple((Choice[name], count) for name, count in saved.get("last_vote", ())),
    )


def _read_turn(
    is_guess: bool,
    ref: str,
    text: str,
    sure: float,
    answer: float | None,
    about: str = "",
    close: bool = False,
) -> Turn:
    return Turn(
        is_guess=is_guess, ref=ref, text=text, sure=sure, answer=read_answer(answer), about=about, close=close
    )


def read_answer(share: float | None) -> Answer | None:
    return None if share is None else Answer(share)


def write_differences(differences: Iterable[Difference]) -> list[Any]:
    return [[each.question, each.said.value, each.most_say.value, each.others] for each in differences]


def read_differences(saved: list[Any]) -> tuple[Difference, ...]:
    return tuple(
        Difference(question, Answer(said), Answer(most_say), *more)
        for question, said, most_say, *more in saved
    )
