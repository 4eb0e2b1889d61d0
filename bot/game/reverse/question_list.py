"""The questions that one server's players can ask: the pack's meanings, and what the server has changed."""

from collections import ChainMap
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from hashlib import sha256

from bot.game.knowledge.catalogue import Catalogue
from bot.game.knowledge.cells import Bools
from bot.game.reverse.meanings import Meaning
from bot.game.reverse.search import Match, MeaningIndex
from bot.game.reverse.words import Wording
from bot.game.tree.tree import NONE
from bot.text.keys import question_key

# A turn is spent only on a complete match with this lead over the next.
_LEAD = 0.015
# With this fit, the words are as likely a question as the name of a thing.
_GOOD_FIT = 0.93
# A match that fits less well is not listed even by autocomplete.
_LEAST_FIT = 0.2
# The least fit of an offer in a game.
_LEAST_OFFERED_FIT = 0.52
# If even the best fits less well than this, only a question whose every word was typed is offered.
_LEAST_BEST_FIT = 0.65
# How far an offer's fit may be behind the best, and how far if it is true of nothing that is still possible.
_BEHIND, _BEHIND_IF_IRRELEVANT = 0.35, 0.05
_LEAST_RELEVANCE = 0.05


@dataclass(frozen=True)
class QuestionList:
    meanings: Mapping[str, Meaning]
    wording: Wording
    indexes: tuple[MeaningIndex, ...]
    # Each meaning's key, by the question_key of its text.
    by_text: Mapping[str, str]
    # The keys of those that a moderator has removed.
    removed: frozenset[str] = field(default_factory=frozenset)
    # In one game, how much each meaning has to do with what players have found out.
    relevance: Mapping[str, float] = field(default_factory=dict)

    @classmethod
    def of(
        cls, meanings: Mapping[str, Meaning], wording: Wording, breadth: Mapping[str, float] | None = None
    ) -> "QuestionList":
        by_text = {question_key(meaning.text): key for key, meaning in meanings.items()}
        return cls(meanings, wording, (MeaningIndex([*meanings.values()], wording, breadth),), by_text)

    def changes_in(self, questions: Catalogue, askable: Bools) -> tuple[dict[str, Meaning], set[str]]:
        """The meanings that a server has taught or reworded, and the keys of those that it has removed."""
        changed, removed = {}, set()
        for key, meaning in self.meanings.items():
            first = next(iter(self.source_of(meaning).questions), NONE)
            if first != NONE and questions.successor(first) == NONE:
                removed.add(key)
            elif meaning.questions and questions[first].name != questions.starter.items[first].name:
                changed[key] = replace(meaning, text=questions[first].name)
        for index in range(questions.inherited, len(questions)):
            if askable[index]:
                key = taught_key(questions.ref(index))
                changed[key] = Meaning(key, questions[index].name, questions[index].other_names, [index])
        return changed, removed

    def with_changes(self, changed: dict[str, Meaning], removed: set[str]) -> "QuestionList":
        own = QuestionList.of(changed, self.wording)
        return QuestionList(
            ChainMap(changed, self.meanings),  # type: ignore[arg-type]
            self.wording,
            (*self.indexes, *own.indexes),
            # The pack's wording wins, since more things have an answer to it.
            ChainMap(self.by_text, own.by_text),  # type: ignore[arg-type]
            frozenset(removed),
        )

    def get(self, key: str) -> Meaning | None:
        return None if key in self.removed else self.meanings.get(key)

    def source_of(self, meaning: Meaning) -> Meaning:
        """The meaning whose questions answer this one."""
        return self.meanings[meaning.opposite_of] if meaning.opposite_of else meaning

    def nearest(self, text: str, count: int) -> list[Meaning]:
        return [match.meaning for match in self._matches(text, count)]

    def offers(self, text: str, count: int) -> list[Meaning]:
        """Those of the nearest that a player could well have meant. There may be none."""
        matches = self._matches(text, count)
        best = max((match.fit for match in matches), default=0)
        if best < _LEAST_BEST_FIT:
            return [
                match.meaning for match in matches if match.is_contained and match.fit >= _LEAST_OFFERED_FIT
            ]

        def is_plausible(match: Match) -> bool:
            is_relevant = self.relevance.get(match.meaning.key, 1) >= _LEAST_RELEVANCE
            behind = _BEHIND if is_relevant else _BEHIND_IF_IRRELEVANT
            return match.fit >= max(_LEAST_OFFERED_FIT, best - behind)

        return [match.meaning for match in matches if is_plausible(match)]

    def understood(self, text: str) -> Meaning | None:
        """The meaning, if there is no doubt of it."""
        if exact := self.exact(text):
            return exact
        if not (matches := self._matches(text, 2)):
            return None
        best, *others = matches
        lead = best.score - max((other.score for other in others), default=0)
        return best.meaning if best.is_complete and lead >= _LEAD else None

    def has_wording(self, text: str) -> bool:
        """Whether some question is asked in these words, even if several are."""
        return any(match.fit >= _GOOD_FIT for match in self._matches(text, 3))

    def exact(self, text: str) -> Meaning | None:
        return self.get(self.by_text.get(question_key(text), ""))

    def _matches(self, text: str, count: int) -> list[Match]:
        most = count + len(self.removed)
        found = [match for index in self.indexes for match in index.matches(text, most, self.relevance)]
        if exact := self.exact(text):
            found.append(Match(exact, 1, 2, is_complete=True, is_contained=True))
        best: dict[str, Match] = {}
        for match in sorted(found, key=lambda match: -match.score):
            if match.fit >= _LEAST_FIT and (meaning := self.get(match.meaning.key)):
                best.setdefault(meaning.key, match._replace(meaning=meaning))
        return [*best.values()][:count]


def taught_key(ref: str) -> str:
    """The key of a taught question. Its ref is too long for a button."""
    return "#" + sha256(ref.encode()).hexdigest()[:12]
