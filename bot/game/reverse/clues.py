"""Suggested questions and hints, from what the answers so far leave possible."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from bot.entropy import Reals, binary_entropy
from bot.game.knowledge.cells import Bools
from bot.game.play.game import ANYTHING
from bot.game.reverse.answering import IRRELEVANT, YES, Verdicts
from bot.game.reverse.game import HINTS, Move, ReverseGame
from bot.game.reverse.meanings import Meaning, Verdict
from bot.game.reverse.question_list import QuestionList
from bot.game.reverse.words import main_stems, without_asides

# A thing's weight is multiplied by this for each quarter by which it differs from an answer.
_PER_QUARTER = 0.25
# Things that weigh less than this share of the heaviest are left out, and so are all but this many.
_NEGLIGIBLE, _MOST_THINGS = 0.001, 600
# A suggestion must tell this many bits. Two that agree on this share of the things are the same question.
_LEAST_BITS, _ALIKE = 0.15, 0.9
# The share of the possible things that each hint but the last aims to leave.
_LEFT_BY_HINT = (0.1, 0.03)
_SHORTLIST = 60
# A question that is true of this share of the possible things is as relevant as any.
_RELEVANT = 0.2
# What a button can show on a phone.
_LONGEST_SUGGESTION = 40
# The key of "Is it a person (real or fictional)?".
_PERSON = "person"


class Clues:
    def __init__(self, verdicts: Mapping[str, Verdicts], weights: Reals, themes: Mapping[str, Bools]) -> None:
        """The well-known things: their answers to each meaning, their weights and their themes."""
        self._keys = [*verdicts]
        self._row = {key: row for row, key in enumerate(verdicts)}
        # (meanings, things)
        self._table = np.array([*verdicts.values()], np.uint8).reshape(len(verdicts), len(weights))
        self._weights, self._themes = weights, themes

    def in_context(self, game: ReverseGame, questions: QuestionList) -> QuestionList:
        """The list, leaning to what is true of the things still possible. The secret plays no part."""
        if not game.moves and game.theme == ANYTHING:
            return questions
        table, weights = self._possible(game)
        share = ((table >= Verdict.SOMETIMES) & (table <= YES)) @ weights
        relevance = np.minimum(share / _RELEVANT, 1) ** 0.5
        return replace(questions, relevance=dict(zip(self._keys, relevance.tolist(), strict=True)))

    def share_of_people(self, game: ReverseGame) -> float | None:
        """Of the things still possible. It is None without the pack."""
        if _PERSON not in self._row:
            return None
        table, weights = self._possible(game)
        return float((table[self._row[_PERSON]] == YES) @ weights)

    def suggestions(self, game: ReverseGame, questions: QuestionList, count: int) -> list[Meaning]:
        """The questions that would tell most, given what players have seen. The secret plays no part."""
        table, weights = self._possible(game)
        yes, no = table == YES, table == Verdict.NO
        firm = (yes | no) @ weights
        bits = binary_entropy(yes @ weights / np.maximum(firm, 1e-9)) * firm**3
        chosen: dict[int, Meaning] = {}
        for row in np.argsort(-bits, kind="stable")[:_SHORTLIST].tolist():
            meaning = questions.get(self._keys[row])
            if len(chosen) == count or bits[row] < _LEAST_BITS:
                break
            is_new = all(1 - _ALIKE < (yes[row] == yes[other]) @ weights < _ALIKE for other in chosen)
            if meaning and is_new and _suits_a_button(meaning) and not game.earlier(game.question(meaning)):
                chosen[row] = meaning
        return [*chosen.values()]

    def hint(self, game: ReverseGame, questions: QuestionList) -> Move:
        """A firm yes that nobody has asked for, each narrower than the last, and then the first letter."""
        if game.hints < HINTS - 1:
            table, weights = self._possible(game)
            left = np.maximum((table == YES) @ weights, 1e-3)
            for row in np.argsort(abs(np.log(left / _LEFT_BY_HINT[game.hints])), kind="stable").tolist():
                meaning = questions.get(self._keys[row])
                if meaning and left[row] < _ALIKE and not meaning.opposite_of:
                    move = game.question(meaning)
                    if move.verdict is Verdict.YES and not game.earlier(move) and not _names(meaning, game):
                        return move._replace(kind="hint")
        letters = 1 + sum(move.kind == "hint" and not move.key for move in game.moves)
        return Move("hint", "", _outline(game.secret.thing.name, letters), Verdict.YES)

    def _possible(self, game: ReverseGame) -> tuple[Verdicts, Reals]:
        """The columns of the likely things, and their weights, which sum to 1."""
        weights = self._weights * self._themes.get(game.theme, True)
        for move in game.moves:
            if move.kind != "guess" and move.key in self._row:
                row = self._table[self._row[move.key]].astype(int)
                is_graded = (row < IRRELEVANT) & (move.verdict < IRRELEVANT)
                apart = np.where(is_graded, abs(row - move.verdict), 2 * (row != move.verdict))
                weights = weights * _PER_QUARTER**apart
        likely = np.argsort(-weights, kind="stable")[:_MOST_THINGS]
        likely = likely[weights[likely] > weights.max(initial=0) * _NEGLIGIBLE]
        return self._table[:, likely], (weights[likely] / weights[likely].sum()).astype(np.float32)


def _names(meaning: Meaning, game: ReverseGame) -> bool:
    """Whether the question has a word of the secret's name, as "Is it a kind of gun?" has for a gun."""
    names = " ".join(map(without_asides, game.secret.thing.names))
    return not main_stems(meaning.text).isdisjoint(main_stems(names))


def _suits_a_button(meaning: Meaning) -> bool:
    return not meaning.opposite_of and len(without_asides(meaning.text)) <= _LONGEST_SUGGESTION


def _outline(name: str, letters: int) -> str:
    """ "a polar bear" becomes "The name is a p•••• ••••"."""
    article, _, rest = (name := without_asides(name) or name).partition(" ")
    start = len(article) + 1 if rest and article.lower() in ("a", "an", "the") else 0
    shown = start + min(letters, len(name) - start - 1)
    return f"The name is {name[:shown]}" + "".join("•" if each.isalnum() else each for each in name[shown:])
