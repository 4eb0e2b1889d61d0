"""From the starter pack's folder of text files to its contents."""

import hashlib
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bot.formats.knowledge.starter.questions import YES, StarterQuestions
from bot.formats.knowledge.starter.released import read_released
from bot.formats.knowledge.starter.things import StarterThings
from bot.game import guessing, tree
from bot.game.guessing import tuning
from bot.game.guessing.scopes import Scopes
from bot.game.knowledge import pack
from bot.game.knowledge.pack import NOT_APPLICABLE, PackContents, starter_codes
from bot.text.keys import question_key

FOLDER = Path(__file__).parents[3] / "resources" / "starter"


def read_starter(folder: Path = FOLDER) -> PackContents:
    """All but the tree."""
    # Shorthands must be defined before they are used, so the shared questions come first.
    files = sorted(folder.glob("*/*.txt"), key=lambda file: (file.parent.name != "common", file.parts))
    questions = StarterQuestions([file for file in files if file.name.startswith("questions")])
    things = StarterThings(questions, [file for file in files if not file.name.startswith("questions")])
    codes, base = starter_codes(
        _within_scopes(things.quarters(), Scopes(questions.scopes)), questions.hard, questions.early
    )
    released = read_released()
    worded = {item.starter: item.name for item in released.questions}
    for index, item in enumerate(questions.items):
        # Tables that were exported then have the old wording.
        if question_key(old := worded.get(item.starter, item.name)) != question_key(item.name):
            questions.items[index] = replace(item, other_names=(old,))
    return PackContents(
        things=things.items,
        questions=questions.items,
        popularity=np.array(tuning.POPULARITY_BY_STARS, np.float32)[things.stars],
        codes=codes,
        base=base,
        scopes=questions.scopes,
        groups=questions.groups,
        skips=frozenset(questions.skips),
        early=questions.early,
        themes=questions.themes,
        released_things=frozenset(item.name for item in released.things),
        released_questions=frozenset(filter(None, worded)),
    )


def starter_version() -> str:
    """A digest of the pack's text and of the code that compiles it."""
    packages = [Path(__file__).parent, *map(Path, (*guessing.__path__, *tree.__path__))]
    files = [
        *FOLDER.glob("*/*.txt"),
        Path(pack.__file__),
        *(file for each in packages for file in each.glob("*.py")),
    ]
    return hashlib.sha256(b"".join(file.read_bytes() for file in sorted(files))).hexdigest()


def _within_scopes(quarters: NDArray[np.uint8], scopes: Scopes) -> NDArray[np.uint8]:
    """Marks the cells that do not apply. Those count as no, which may take further cells out of scope."""
    deciding = quarters[:, scopes.deciding]
    while True:
        holding = scopes.holding(deciding / np.float32(YES))
        narrowed = deciding * holding[:, scopes.index[scopes.deciding]]
        if np.array_equal(narrowed, deciding):
            return np.where(holding[:, scopes.index], quarters, np.uint8(NOT_APPLICABLE))
        deciding = narrowed
