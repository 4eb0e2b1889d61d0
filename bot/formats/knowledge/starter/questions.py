"""The starter pack's questions, with their scopes, implications, exclusive groups and themes."""

import re
from collections.abc import Sequence
from pathlib import Path

from bot.formats.knowledge.starter import lines
from bot.game.guessing.scopes import EVERYTHING, NOTHING, Clause, Scope, Skip
from bot.game.transfer.snapshot import Item
from bot.refusal import Refusal

# Answers in quarters of a yes, by question index.
Quarters = dict[int, int]
YES = 4
_SPELLINGS = {"{}": YES, "{}+": 3, "{}?": 2, "{}-": 1, "!{}": 0}

_QUESTION = re.compile(r"([a-z][a-z0-9]*): *([^>]+\?)(?: *>(.*))?")
_SHORTHAND = re.compile(r"(@[a-z0-9]+) *=(.*)")
_SCOPE = re.compile(r"#[^:]*(?::(.*))?")
_GROUP = re.compile(r"only one of (.*)")
_SKIP = re.compile(r"after (!?[a-z0-9]+) skip (.*)")
_EARLY = re.compile(r"ask early (.*)")
_HARD = re.compile(r"hard to answer (.*)")
_THEME = re.compile(r"theme ([a-z]+) *=(.*)")


class StarterQuestions:
    def __init__(self, files: Sequence[Path]) -> None:
        self.items: list[Item] = []
        self.scopes: list[Scope] = []
        self.implies: dict[int, Quarters] = {}
        self.groups: list[list[int]] = []
        self.skips: list[Skip] = []
        self.early: list[int] = []
        self.hard: list[int] = []
        self.themes: dict[str, Clause] = {}
        # What each word in a list of answers stands for.
        self._words: dict[str, Quarters] = {}
        # Two passes, because a line may name a question that comes later.
        for file in files:
            lines.each_line(file, self._declare)
        for file in files:
            self._scope = EVERYTHING
            lines.each_line(file, self._define)

    def said(self, words: str) -> Quarters:
        """The answers that these words give. The last word on a question wins."""
        said: Quarters = {}
        for word in words.split():
            if word not in self._words:
                raise Refusal(f'"{word}" is not a tag or a shorthand.')
            said |= self._words[word]
        return said

    def _declare(self, line: str) -> None:
        if match := _QUESTION.fullmatch(line):
            if match[1] in self._words:
                raise Refusal(f'The tag "{match[1]}" is already taken.')
            for spelling, quarters in _SPELLINGS.items():
                self._words[spelling.format(match[1])] = {len(self.items): quarters}
            self.items.append(Item(match[2], starter=match[1]))
            self.scopes.append(EVERYTHING)

    def _define(self, line: str) -> None:
        if match := _QUESTION.fullmatch(line):
            (question,) = self._words[match[1]]
            self.scopes[question] = self._scope
            self.implies[question] = self.said(match[3] or "")
        elif match := _SHORTHAND.fullmatch(line):
            if match[1] in self._words:
                raise Refusal(f'The shorthand "{match[1]}" is already taken.')
            self._words[match[1]] = self.said(match[2])
        elif match := _SCOPE.fullmatch(line):
            written = (match[1] or "").strip()
            self._scope = NOTHING if written == "nothing" else tuple(map(self._clause, written.split("|")))
        elif match := _GROUP.fullmatch(line):
            self.groups.append([*self.said(match[1])])
        elif match := _SKIP.fullmatch(line):
            [(asked, yes)] = self._clause(match[1])
            self.skips += [(asked, yes, question) for question in self.said(match[2])]
        elif match := _EARLY.fullmatch(line):
            self.early += self.said(match[1])
        elif match := _HARD.fullmatch(line):
            self.hard += self.said(match[1])
        elif match := _THEME.fullmatch(line):
            self.themes[match[1]] = self._clause(match[2])
        else:
            raise Refusal(
                'Expected "tag: Question?", "# Heading: scope", "@shorthand = answers", '
                '"only one of tags", "after answer skip tags", "ask early tags", "hard to answer tags" '
                'or "theme name = answers".'
            )

    def _clause(self, words: str) -> Clause:
        return tuple((question, quarters > YES / 2) for question, quarters in self.said(words).items())
