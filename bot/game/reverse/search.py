"""Finding the meanings that typed words could stand for. The secret plays no part in it.

A wording scores by the share of the typed words that it has, and the share of its own words that were typed.
Rare words weigh more (inverse document frequency). A synonym or a misspelling counts for part of a word.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import log
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.game.reverse.meanings import RELATED, Meaning
from bot.game.reverse.words import HARMLESS_STEMS, MINOR_STEMS, Wording, stem, without_asides

# How much of a word each of these counts for. Only a slip of the fingers is sure enough to spend a turn on.
_SLIP, _SYNONYM, _MISSPELT, _BEGUN, _BADLY_MISSPELT = 0.95, 0.8, 0.8, 0.7, 0.6
# The weight of a minor word, and of one that no wording has. Others weigh from about 2 to 8.
_MINOR_WEIGHT, _STRANGE_WEIGHT = 0.6, 5.0
# The share of the score that each gives: typed words in this wording, in any wording of the meaning, and
# this wording's words that were typed.
_IN_WORDING, _IN_MEANING, _TYPED = 0.4, 0.25, 0.35
# What a meaning gains by being true of many things, and loses if "he" or "she" was typed and it says "it".
_BREADTH, _IMPERSONAL = 0.07, 0.06
# What it gains by a wording with the very words typed, and again if its small words are the same too.
_SAME_WORDS = 0.03
# The most that it gains by being true of the things that a game's answers leave possible.
_RELEVANCE = 0.12
# What it gains by being what was asked, and not merely related to it.
_COMPLETE = 0.08
_DOUBLED = re.compile(r"(\D)\1")


class Match(NamedTuple):
    meaning: Meaning
    # From 0 to 1: how well its best wording fits.
    fit: float
    # The fit, adjusted by how likely the question is to be asked.
    score: float
    # Whether the words say just what one of its wordings says, with nothing left over on either side.
    is_complete: bool
    # Whether they have all the words of one of its wordings, and perhaps more.
    is_contained: bool


class MeaningIndex:
    def __init__(
        self, meanings: Sequence[Meaning], wording: Wording, breadth: Mapping[str, float] | None = None
    ) -> None:
        """`breadth` is the share of things for which each meaning is at least partly true."""
        self._meanings, self._wording = meanings, wording
        self._breadth = np.array([(breadth or {}).get(meaning.key, 1) for meaning in meanings]) ** 0.5
        self._is_personal = np.array([any(map(wording.is_personal, (m.text, *m.wordings))) for m in meanings])
        # Each word that some wording has, and each pair of them written as one ("starwars"), with its stems.
        self._stems: dict[str, tuple[str, ...]] = {}
        pairs: dict[str, tuple[str, str]] = {}
        holders = defaultdict[str, list[int]](list)
        owners: list[int] = []
        is_same: list[bool] = []
        # The meanings that have each wording, with and without its small words.
        self._worded = defaultdict[tuple[str, ...], set[int]](set)
        for number, meaning in enumerate(meanings):
            texts = (
                form for text in (meaning.text, *meaning.wordings) for form in (text, without_asides(text))
            )
            forms = {text: tuple(wording.words(text)) for text in texts}
            for text in forms:
                for form in self._forms(text):
                    self._worded[form].add(number)
            same = {words for text, words in forms.items() if not text.startswith(RELATED)}
            for words in dict.fromkeys(forms.values()):
                is_same.append(words in same)
                self._stems |= {word: (stem(word),) for word in words}
                pairs |= {one + other: (stem(one), stem(other)) for one, other in pairwise(words)}
                for each in {*map(stem, words)}:
                    holders[each].append(len(owners))
                owners.append(number)
        self._stems |= {word: (word,) for word in wording.synonyms if word not in self._stems}
        self._words, self._pairs = [*self._stems], pairs
        # (wordings,): the meaning of each, in rising order.
        self._owners = np.array(owners, np.intp)
        self._is_same = np.array(is_same, bool)
        self._firsts = np.searchsorted(self._owners, np.arange(len(meanings)))
        self._holders = {each: np.array(held, np.intp) for each, held in holders.items()}
        self._weights = {
            each: _MINOR_WEIGHT if each in MINOR_STEMS else log(2000 / len({owners[at] for at in held}) + 2)
            for each, held in holders.items()
        }
        self._totals = np.full(len(owners), 1e-9)
        self._lengths = np.zeros(len(owners), int)
        for each, held in self._holders.items():
            self._lengths[held] += 1
            self._totals[held] += self._weights[each]

    def matches(self, text: str, count: int, relevance: Mapping[str, float]) -> list[Match]:
        """The best, in order. `relevance` is from 0 to 1 for each meaning, or empty outside a game."""
        if not self._meanings:
            return []
        in_wording, typed = np.zeros((2, len(self._owners)))
        in_meaning, total = np.zeros(len(self._meanings)), 1e-9
        # (wordings,): whether it accounts for every typed word, and how many of its own words were typed.
        explains, met = self._is_same.copy(), np.zeros(len(self._owners), int)
        main_words = []
        for readings in self._readings(text):
            best = max(readings, key=readings.__getitem__, default="")
            weight = self._weights.get(best, _STRANGE_WEIGHT)
            share, found = np.zeros((2, len(self._owners)))
            for each, likeness in readings.items():
                held = self._holders[each]
                share[held] = np.maximum(share[held], likeness)
                found[held] = np.maximum(found[held], likeness * self._weights[each])
            in_wording += weight * share
            anywhere = np.maximum.reduceat(share, self._firsts)
            in_meaning += weight * anywhere
            if best not in HARMLESS_STEMS:
                # A minor word may come from another wording of the meaning.
                elsewhere = np.maximum.reduceat(share * self._is_same, self._firsts)[self._owners]
                explains &= (elsewhere if best in MINOR_STEMS else share) >= _SLIP
            if best not in MINOR_STEMS:
                main_words.append(anywhere)
            met += share >= _SLIP
            typed += found
            total += weight
        by_wording = _IN_WORDING * in_wording / total + _TYPED * np.minimum(typed / self._totals, 1)
        fit = np.maximum.reduceat(by_wording, self._firsts) + _IN_MEANING * in_meaning / total
        if main_words:
            # Sharing only "have" or "in" with what was typed is no match at all.
            fit *= np.any(main_words, 0)
        score = fit + _BREADTH * self._breadth
        score += _RELEVANCE * np.array([relevance.get(meaning.key, 0) for meaning in self._meanings])
        is_met = self._is_same & (met >= self._lengths) & (met > 0)
        is_complete, is_contained = np.logical_or.reduceat([is_met & explains, is_met], self._firsts, axis=1)
        score += _COMPLETE * is_complete
        for form in self._forms(text):
            score[[*self._worded.get(form, ())]] += _SAME_WORDS
        if self._wording.is_personal(text):
            score -= _IMPERSONAL * ~self._is_personal
        ranked = np.argsort(-score, kind="stable")[:count].tolist()
        return [
            Match(
                self._meanings[at],
                float(fit[at]),
                float(score[at]),
                bool(is_complete[at]),
                bool(is_contained[at]),
            )
            for at in ranked
            if fit[at] > 0
        ]

    def _forms(self, text: str) -> list[tuple[str, ...]]:
        return [("main", *self._wording.words(text)), ("all", *self._wording.without_opening(text))]

    def _readings(self, text: str) -> Iterator[dict[str, float]]:
        """For each typed word, the stems that it could be, and how much of a match each is."""
        words = [*dict.fromkeys(self._wording.words(text))]
        while words:
            word = words.pop(0)
            if words and word + words[0] in self._stems and word + words[0] not in self._pairs:
                word += words.pop(0)
            if stem(word) not in self._holders and word in self._pairs:
                yield from ({each: 1.0} for each in self._pairs[word])
                continue
            readings = self._spellings(word, is_last=not words)
            for each, likeness in [*readings.items()]:
                for synonym in self._wording.synonyms.get(each, ()):
                    readings[synonym] = max(readings.get(synonym, 0), likeness * _SYNONYM)
            yield {each: likeness for each, likeness in readings.items() if each in self._holders}

    def _spellings(self, word: str, *, is_last: bool) -> dict[str, float]:
        if stem(word) in self._holders or stem(word) in self._wording.synonyms:
            return {stem(word): 1.0}
        readings = {}
        if is_last and len(word) > 1:
            # Autocomplete is asked before the word is finished.
            readings = {self._stems[other][0]: _BEGUN for other in self._words if other.startswith(word)}
        slips = 2 if len(word) > 5 else 1
        for other, distance, _ in process.extract(
            word, self._words, scorer=OSA.distance, score_cutoff=slips, limit=8
        ):
            [each] = self._stems[other]
            readings[each] = max(readings.get(each, 0), _likeness(word, other, distance))
        return {each: likeness for each, likeness in readings.items() if likeness}


def _likeness(typed: str, word: str, distance: int) -> float:
    if any(map(str.isdigit, typed)):
        return 0
    is_swap = distance == 1 and sorted(typed) == sorted(word)
    if (
        is_swap
        or _DOUBLED.sub(r"\1", typed) == _DOUBLED.sub(r"\1", word)
        or (distance == 1 and len(word) > 6)
    ):
        return _SLIP
    if typed[0] != word[0] and len(typed) < 6:
        return 0
    return _MISSPELT if len(word) > 3 * distance else _BADLY_MISSPELT
