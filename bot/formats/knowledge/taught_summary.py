"""What a server has taught, in words. A drawing of the tree alone may show none of it."""

import numpy as np

from bot.game.transfer.cell_lookup import quarters
from bot.game.transfer.snapshot import Snapshot
from bot.game.tree.tree import QuestionTree
from bot.text.wording import counted, listed

# How many of the newest things and questions a picture names, and how many things for each answer.
IN_A_PICTURE, FOR_AN_ANSWER = 4, 5


def taught_summary(snapshot: Snapshot, tree: QuestionTree, *, is_brief: bool) -> list[str]:
    """Lines that name the taught things and questions, newest first.

    Where there is no starter pack the tree itself is what was taught, and lacks only its unused questions.
    """
    has_pack = any(item.starter is not None for item in (*snapshot.things, *snapshot.questions))
    in_tree = set() if has_pack else set(tree.question.tolist())
    things = [item.name for item in reversed(snapshot.things) if has_pack and item.starter is None]
    questions = [
        at for at, item in enumerate(snapshot.questions) if item.starter is None and at not in in_tree
    ]
    lines = []
    if things:
        names = listed(things, most=IN_A_PICTURE if is_brief else len(things))
        lines.append(f"{counted(len(things), 'thing')} taught here: {names}")
    if questions:
        where = "taught here" if has_pack else "not in the tree"
        shown = questions[::-1][: IN_A_PICTURE if is_brief else None]
        newest = ", the newest" if len(shown) < len(questions) else ""
        lines.append(f"{counted(len(questions), 'question')} {where}{newest}:")
        lines += [snapshot.questions[at].name for at in shown] if is_brief else _with_answers(snapshot, shown)
    return lines


def _with_answers(snapshot: Snapshot, questions: list[int]) -> list[str]:
    cells = snapshot.cells[np.argsort(snapshot.cells.question, kind="stable")]
    said, lines = quarters(cells), []
    for question in questions:
        span = slice(*np.searchsorted(cells.question, np.array([question, question + 1], np.int32)))
        parts = [snapshot.questions[question].name]
        for word, says_so in (("Yes", said[span] > 2), ("No", said[span] < 2)):
            if names := [snapshot.things[thing].name for thing in cells.thing[span][says_so].tolist()]:
                parts.append(f"{word}: {listed(names, most=FOR_AN_ANSWER)}.")
        lines.append("  " + " ".join(parts))
    return lines
