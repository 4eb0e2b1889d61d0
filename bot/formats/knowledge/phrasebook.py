"""The reverse game's phrasebook, from its text files. docs/reverse.md describes the format."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from bot.formats.knowledge.starter import lines
from bot.game.guessing.scopes import EVERYTHING, Scope
from bot.game.reverse.meanings import Meaning, Phrasebook, Realm, Rule, Verdict
from bot.game.transfer.snapshot import Item
from bot.refusal import Refusal

FOLDER = Path(__file__).parents[2] / "resources" / "wordings"

_MEANING = re.compile(r"([!+]?[a-z0-9 ]+): *([^>?]+\?)?([^>]*)(.*)")
_EACH = re.compile(r"each ([^>]+)(>.*)")
_SETTING = re.compile(r"(@[a-z]+|realm [a-z]+|broad|vague) *=(.*)")
_SPELLING = re.compile(r"spell (.+)=(.*)")
_SYNONYMS = re.compile(r"same (.+)")
_QUOTED = re.compile(r'"([^"]+)"')
_VERDICTS = {verdict.name.lower(): verdict for verdict in Verdict}


def read_phrasebook(questions: Sequence[Item], folder: Path = FOLDER) -> Phrasebook:
    """A tag that none of these questions has is left out, with each clause that names it."""
    reader = _Reader(questions)
    for file in sorted(folder.glob("*.txt"), key=lambda file: (file.stem != "common", file.stem)):
        lines.each_line(file, reader.take)
    return reader.finished()


class _Reader:
    def __init__(self, questions: Sequence[Item]) -> None:
        self._questions = questions
        self._index = {item.starter: index for index, item in enumerate(questions)}
        self._missing: set[str] = set()
        self._meanings: dict[str, Meaning] = {}
        self._key_of: dict[int, str] = {}
        self._shared_rules: list[tuple[set[int], list[Rule]]] = []
        self._scopes: dict[str, Scope] = {}
        self._realms: dict[str, Realm] = {}
        self._broad: list[int] = []
        self._never: list[str] = []
        self._spellings: dict[str, str] = {}
        self._synonyms: list[list[str]] = []

    def take(self, line: str) -> None:
        if match := _SPELLING.fullmatch(line):
            self._spellings |= dict.fromkeys(_listed(match[1]), match[2].strip())
        elif match := _SYNONYMS.fullmatch(line):
            self._synonyms.append(match[1].split())
        elif line.startswith("never "):
            self._never += _listed(line.removeprefix("never "))
        elif match := _SETTING.fullmatch(line):
            self._set(match[1], match[2])
        elif match := _EACH.fullmatch(line):
            openings = tuple(_QUOTED.findall(match[1]))
            chosen = {at for at, item in enumerate(self._questions) if item.name.startswith(openings)}
            chosen.update(self._indices(_QUOTED.sub("", match[1]).split()))
            self._shared_rules.append((chosen, self._rules(match[2])[1]))
        elif match := _MEANING.fullmatch(line):
            self._add(match[1].split(), match[2], _listed(match[3]), match[4])
        else:
            raise Refusal('Expected "tags: wordings > rules", or a line that docs/reverse.md describes.')

    def finished(self) -> Phrasebook:
        for index, item in enumerate(self._questions):
            if index not in self._key_of and item.starter:
                self._add([item.starter], None, [], "")
        meanings = {}
        for key, meaning in self._meanings.items():
            shared = (
                rules for chosen, rules in self._shared_rules if chosen.intersection(meaning.questions[:1])
            )
            rules = [*meaning.rules, *(rule for some in shared for rule in some)]
            opposite = meaning.opposite_of and self._key_of[self._index[meaning.opposite_of]]
            meanings[key] = replace(meaning, rules=rules, opposite_of=opposite)
        return Phrasebook(
            meanings,
            self._realms or {"things": Realm(EVERYTHING, ())},
            frozenset(self._broad),
            self._scopes.get("vague", ()),
            self._never,
            self._spellings,
            self._synonyms,
            frozenset(self._missing),
        )

    def _set(self, name: str, value: str) -> None:
        if name == "broad":
            self._broad += self._indices(value.split())
        elif name.startswith("realm "):
            scope, _, near = value.partition("> near")
            self._realms[name.removeprefix("realm ")] = Realm(self._scope(scope), near.split())
        else:
            self._scopes[name] = self._scope(value)

    def _add(self, tags: list[str], text: str | None, wordings: list[str], written_rules: str) -> None:
        key, (also, rules) = tags[0], self._rules(written_rules)
        if key[0] in "!+":
            if not text:
                raise Refusal(f'"{key}" needs a question of its own.')
            if key[0] == "!" and self._indices([key[1:]]):
                self._meanings[key] = Meaning(key, text, wordings, opposite_of=key[1:])
            elif also or any(rule.verdict is Verdict.YES and rule.scope for rule in rules):
                self._meanings[key] = Meaning(key, text, wordings, also=also, rules=rules)
        elif questions := self._indices(tags):
            if taken := [self._questions[each].starter for each in questions if each in self._key_of]:
                raise Refusal(f'The tag "{taken[0]}" already has a line.')
            self._key_of |= dict.fromkeys(questions, key)
            texts = [self._questions[question].name for question in questions]
            self._meanings[key] = Meaning(
                key, text or texts[0], [*texts, *wordings], questions, "", also, rules
            )

    def _rules(self, written: str) -> tuple[Scope, list[Rule]]:
        also: Scope = ()
        rules = []
        for rule in written.split(">")[1:]:
            word, _, scope = rule.strip().partition(" ")
            if word == "also":
                also += self._scope(scope)
            elif word in _VERDICTS:
                rules.append(Rule(_VERDICTS[word], self._scope(scope)))
            else:
                raise Refusal(f'A rule begins with "also" or one of: {", ".join(_VERDICTS)}.')
        return also, rules

    def _scope(self, written: str) -> Scope:
        scope: Scope = ()
        for words in map(str.split, written.split("|")):
            shorthands = [word for word in words if word.startswith("@")]
            if len(shorthands) > 1 or not self._scopes.keys() >= {*shorthands}:
                raise Refusal("A clause takes one shorthand at most, which must have been defined.")
            tags = [word for word in words if word not in shorthands]
            if len(questions := self._indices(tag.removeprefix("!") for tag in tags)) == len(tags):
                clause = tuple(
                    (question, tag[0] != "!") for question, tag in zip(questions, tags, strict=True)
                )
                scope += tuple(
                    start + clause for start in (self._scopes[shorthands[0]] if shorthands else [()])
                )
        return scope

    def _indices(self, tags: Iterable[str]) -> list[int]:
        tags = list(tags)
        self._missing.update(tag for tag in tags if tag not in self._index)
        return [self._index[tag] for tag in tags if tag in self._index]


def _listed(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]
