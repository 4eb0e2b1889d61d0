"""The JSON in which a lesson in progress is stored. The rules of codec.py hold here too."""

import json

from bot.game.play.answers import Answer
from bot.game.play.lesson_dialogue import Draft
from bot.services.play.codec import dump, read_answer, read_differences, write_differences


def write_draft(draft: Draft) -> str:
    return dump(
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
            "differences": write_differences(draft.differences),
            "doubted": draft.doubted,
            "held": draft.held,
            "matched": draft.matched,
            "told": [[question, answer.value] for question, answer in draft.told],
            "placed": draft.placed,
            "entry": draft.entry,
        }
    )


def read_draft(text: str) -> Draft:
    saved = json.loads(text)
    return Draft(
        stage=saved["stage"],
        thing=saved["thing"],
        question=saved["question"],
        answer=read_answer(saved["answer"]),
        problem=saved["problem"],
        suggestion=saved["suggestion"],
        rival=saved["rival"],
        rival_ref=saved["rival_ref"],
        thing_ref=saved["thing_ref"],
        more_rivals=tuple(saved.get("more_rivals", ())),
        saved=saved.get("saved", 0),
        differences=read_differences(saved["differences"]),
        doubted=saved["doubted"],
        held=saved["held"],
        matched=saved.get("matched", ""),
        told=tuple((question, Answer(share)) for question, share in saved.get("told", ())),
        placed=saved.get("placed", 0),
        entry=saved.get("entry"),
    )
