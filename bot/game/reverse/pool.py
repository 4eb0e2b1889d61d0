"""Which things are famous and clear enough to be secrets, and all that a game needs to know of one."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np

from bot.game.guessing import tuning
from bot.game.knowledge.cells import Bools
from bot.game.knowledge.knowledge import Knowledge
from bot.game.knowledge.pack import Pack
from bot.game.play.answers import Answer
from bot.game.play.game import ANYTHING, Game
from bot.game.reverse.answering import IRRELEVANT, NO, UNKNOWN, YES, Answerer, Verdicts, WrittenAnswers
from bot.game.reverse.clues import Clues
from bot.game.reverse.game import Secret
from bot.game.reverse.meanings import Phrasebook, Verdict
from bot.game.reverse.question_list import QuestionList, taught_key
from bot.game.reverse.words import Wording
from bot.game.transfer.snapshot import Item
from bot.game.tree.tree import NONE
from bot.text.keys import thing_key

# Popularity with three stars, and with four. A secret needs four.
_THREE_STARS, _FOUR_STARS = tuning.POPULARITY_BY_STARS[3:5]
# A theme with fewer fair things than this takes its three-star things too, or players would learn the list.
_LEAST_IN_THEME = 30
# For hints and suggestions, the weight of a three-star thing, which players may also have in mind.
_OTHERS_WEIGHT = 0.1
# A thing with more soft answers than this is a whole kind, like "a bird", or is disputed.
_MOST_SOFT = 30
# The weight of one whole answer, and that from which a cell is known: more than one player can give.
_ONE_ANSWER, _CONFIRMED_WEIGHT = 0.9, tuning.CELL_CAP + 0.25
# Only this many of a server's own things are looked at, the most played.
_MOST_OWN = 300
# A taught thing needs this many different players to have thought of it, and this many known cells.
LEAST_PLAYERS, _LEAST_CELLS = 3, 12
# A taught thing's unanswered cell is "mostly" yes or no if its neighbours make that this likely.
_BORROWED = 0.93


class KnownThing(NamedTuple):
    """What a server knows of one thing."""

    ref: str
    thing: Item
    # Its answer to each of the pack's questions, and to the taught ones by their keys.
    cells: Verdicts
    taught: dict[str, int]
    # The questions on which the server's own votes are enough to count.
    settled: list[int]

    @classmethod
    def of(cls, knowledge: Knowledge, thing: int) -> "KnownThing":
        questions, row, added = (
            knowledge.questions,
            _row(knowledge, thing),
            knowledge.added_cells([thing]),
        )
        return cls(
            knowledge.things.ref(thing),
            knowledge.things[thing],
            # A question that has been merged into another has that one's answer.
            np.where(questions.successors == NONE, IRRELEVANT, row[questions.successors]).astype(np.uint8),
            {taught_key(questions.ref(at)): int(row[at]) for at in range(questions.inherited, len(row))},
            added.question[added.yes + added.no >= _CONFIRMED_WEIGHT].tolist(),
        )


class SecretPool:
    """What the reverse game makes of the pack. There is one, and every server shares it."""

    def __init__(self, pack: Pack, phrasebook: Phrasebook) -> None:
        self.phrasebook = phrasebook
        wording = Wording(phrasebook.spellings, phrasebook.synonyms)
        self._things = np.flatnonzero(pack.popularity >= _THREE_STARS).astype(np.int32)
        cells, popularity = pack.quarters(self._things), pack.popularity[self._things]
        written = WrittenAnswers(cells)
        is_firm = (((cells > NO) & (cells < YES)).sum(1) <= _MOST_SOFT) & ~written.within(phrasebook.vague)
        never = [pack.things.by_key.get(thing_key(name), NONE) for name in phrasebook.never]
        is_firm &= ~np.isin(self._things, never)
        is_fair = is_firm & (popularity >= _FOUR_STARS)
        in_theme = {theme: written.fit((clause,)) == YES for theme, clause in pack.themes.items()}
        self._fair: dict[str, Bools] = {ANYTHING: is_fair} | {
            theme: within & (is_fair if (is_fair & within).sum() >= _LEAST_IN_THEME else is_firm)
            for theme, within in in_theme.items()
        }
        self._answerer = Answerer(pack, phrasebook, cells)
        verdicts = self._answerer.verdicts(cells)
        self.clues = Clues(verdicts, np.where(is_fair, 1, _OTHERS_WEIGHT), in_theme)
        breadth = {
            key: float(np.sum((row > NO) & (row <= YES)) / len(row))
            for key, row in verdicts.items()
            if len(row)
        }
        self.questions = QuestionList.of(phrasebook.meanings, wording, breadth)

    def candidates(self, knowledge: Knowledge, theme: str, confirmed: Collection[str] = ()) -> list[int]:
        """The pack's well-known things, and the server's own. `confirmed` are refs with LEAST_PLAYERS."""
        starter = self._things[self._fair.get(theme, self._fair[ANYTHING])].tolist()
        # A thing that has been removed, merged or reported has no popularity.
        popularity = knowledge.model.popularity
        return [thing for thing in (*starter, *_own(knowledge, theme, confirmed)) if popularity[thing]]

    def secret(self, known: KnownThing) -> Secret:
        """Without its `own_turns`. It reads no knowledge, so a thread may run it."""
        answers = self._answerer.verdicts(known.cells[None], known.settled)
        found = {key: int(one[0]) for key, one in answers.items()} | known.taught
        verdicts = {key: Verdict(value) for key, value in found.items() if value != UNKNOWN}
        return Secret(known.ref, known.thing, verdicts, verdicts.get("famous") is Verdict.YES)


def own_game(knowledge: Knowledge, thing: int, theme: str) -> Iterator[Game]:
    """The bot's game for the thing, a turn at a time, against a player who gives the bot's own answers."""
    beliefs = knowledge.beliefs(thing)
    game = Game.begin(knowledge, theme, player=0)
    while turn := game.pending:
        if turn.is_guess:
            share = float(knowledge.things.at(turn.ref) == thing)
        else:
            unsaid = 0 if thing < knowledge.things.inherited else 0.5
            share = beliefs.get(knowledge.questions.at(turn.ref), unsaid)
        yield (game := game.answered(knowledge, Answer.nearest(share)))


def _row(knowledge: Knowledge, thing: int) -> Verdicts:
    """(questions,): what is known of the thing."""
    model, inherited = knowledge.model, knowledge.questions.inherited
    row = np.full(len(model.base), UNKNOWN, np.uint8)
    row[:inherited] = IRRELEVANT
    if thing >= knowledge.things.inherited:
        [chances] = model.of(np.array([thing])).columns(np.arange(len(row)))
        applies = model.scopes.holding(chances[None, model.scopes.deciding])[0, model.scopes.index]
        row[applies] = UNKNOWN
        row[:inherited][(applies & (chances > _BORROWED))[:inherited]] = Verdict.MOSTLY
        row[:inherited][(applies & (chances < 1 - _BORROWED))[:inherited]] = Verdict.RARELY
    cells = knowledge.cells([thing])
    weight, quarters = cells.yes + cells.no, np.rint(cells.share * YES)
    # One player's word gives only a soft answer, and only where the question applies.
    is_single = (weight >= _ONE_ANSWER) & (row[cells.question] != IRRELEVANT)
    row[cells.question[is_single]] = quarters[is_single].clip(Verdict.RARELY, Verdict.MOSTLY)
    is_known = weight >= _known_weight(knowledge)
    row[cells.question[is_known]] = quarters[is_known]
    return row


def _own(knowledge: Knowledge, theme: str, confirmed: Collection[str]) -> list[int]:
    things, popularity = knowledge.things, knowledge.model.popularity
    # Without the pack there is little else to draw from, so an imported thing needs no players.
    taught = np.unique([*map(things.at, confirmed)] if things.inherited else np.arange(len(things))).astype(
        int
    )
    taught = taught[taught >= things.inherited]
    best = taught[np.argsort(-popularity[taught], kind="stable")[:_MOST_OWN]]
    cells = knowledge.cells(np.sort(best))
    cells = cells[cells.yes + cells.no >= _known_weight(knowledge)]
    is_fair = np.bincount(cells.thing, minlength=len(things)) >= _LEAST_CELLS
    for question, yes in knowledge.pack.themes.get(theme, ()):
        said_yes = cells.thing[(cells.question == question) & (cells.share > 0.5)]
        is_fair &= np.isin(np.arange(len(things)), said_yes) == yes
    return [*np.flatnonzero(is_fair).tolist()]


def _known_weight(knowledge: Knowledge) -> float:
    """Without the pack, most cells come from a file, which gives each the weight of one answer."""
    return _CONFIRMED_WEIGHT if knowledge.things.inherited else _ONE_ANSWER
