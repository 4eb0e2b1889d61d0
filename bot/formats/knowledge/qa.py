"""The classic Q:/A: text: a tree in pre-order, yes branch first, in the one-line or the two-line layout."""

import html
import re
from array import array
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from bot.formats.files.decode import quoted, split_lines
from bot.formats.knowledge import limits
from bot.formats.knowledge.tree_diagram import things_by_leaf, things_under
from bot.formats.knowledge.typed_names import QUESTION, THING, TypedNames, some
from bot.game.knowledge.cells import Cells
from bot.game.transfer.snapshot import Snapshot
from bot.game.tree.tree import NONE, QuestionTree
from bot.refusal import Refusal

MARKER = re.compile(r"([QA])\s*[:：]\s*(.*)", re.IGNORECASE | re.DOTALL)
# The format has one thing a leaf, so things that share a leaf are told apart by this question. Other
# programs play it as any other; here it is read back as a shared leaf.
TIE_BREAK = "Is it, by any chance, {}?"
SAMPLE_STEPS = 2
# Many of these files came out of web sites, with their escapes left in.
ENTITY = re.compile(r"&#?\w{1,10};")
DOUBLED_APOSTROPHE = re.compile(r"(?<=\w)''(?=\w)")


@dataclass(frozen=True, slots=True)
class _Entry:
    line: int
    asks: bool
    text: str


def read_qa(text: str, *, no_branch_first: bool = False) -> tuple[Snapshot, list[str], list[str]]:
    """The tree, notes on what was left out, and a few of its paths in words."""
    reader = _Reader(no_branch_first)
    entries = list(_entries(text, reader.noted))
    at = 0
    while at < len(entries):
        entry = entries[at]
        if reader.is_complete:
            raise Refusal(
                f"Line {entry.line}: the tree is already complete here, so a Q: line above is missing, "
                "or an A: line is extra."
            )
        names = []
        while at + 2 < len(entries) and _is_tie_break(entries[at], entries[at + 1]):
            names.append(entries[at + 1])
            at += 2
        if entries[at].asks:
            # What follows is a tree, so those were questions like any other.
            for question, name in zip(entries[at - 2 * len(names) : at : 2], names, strict=True):
                reader.ask(question)
                reader.leaf([name])
            reader.ask(entries[at])
        else:
            reader.leaf([*names, entries[at]])
        at += 1
    return *reader.finished(), reader.sample_paths()


def _is_tie_break(question: _Entry, name: _Entry) -> bool:
    return question.asks and not name.asks and question.text == TIE_BREAK.format(name.text)


def _entries(text: str, noted: dict[str, list[str]]) -> Iterator[_Entry]:
    lines = [(at, line) for at, raw in enumerate(split_lines(text), 1) if (line := raw.strip())]
    first = next(at for at, (_, line) in enumerate(lines) if MARKER.match(line))
    two_lines = _is_bare(lines[first][1])
    at, count, branches = 0, 0, 1
    while at < len(lines):
        number, line = lines[at]
        at += 1
        if not (marker := MARKER.match(line)):
            if count and branches > 0 and not line.startswith("#"):
                raise Refusal(f"Line {number}: {quoted(line)} should start with Q: or A:.")
            noted["Left out text that is not part of the tree"].append(f"line {number}")
            continue
        words = marker[2]
        if not words and at < len(lines):
            following = lines[at][1]
            if not (_is_bare(following) if two_lines else MARKER.match(following)):
                number, words = lines[at]
                at += 1
        asks = marker[1] in "Qq"
        count, branches = count + 1, branches + (1 if asks else -1)
        if count > limits.MAX_THINGS + limits.MAX_QUESTIONS:
            raise Refusal(
                f"A Q:/A: tree may have at most {limits.MAX_THINGS:,} leaves, and this one has more."
            )
        yield _Entry(number, asks, _unescaped(words))


def _is_bare(line: str) -> bool:
    marker = MARKER.match(line)
    return marker is not None and not marker[2]


def _unescaped(text: str) -> str:
    return ENTITY.sub(lambda entity: html.unescape(entity[0]), DOUBLED_APOSTROPHE.sub("'", text))


def _escaped(text: str) -> str:
    return DOUBLED_APOSTROPHE.sub("&#39;&#39;", ENTITY.sub(lambda entity: f"&amp;{entity[0][1:]}", text))


class _Reader:
    """Builds the tree, and gives each leaf the answers of its path."""

    def __init__(self, no_branch_first: bool) -> None:
        """Until the tree is finished, "yes" here means the branch that comes first."""
        self._no_first = no_branch_first
        self.noted: dict[str, list[str]] = defaultdict(list)
        self._things, self._questions = TypedNames(THING), TypedNames(QUESTION)
        # Per node.
        self._question: list[int] = []
        self._no: list[int] = []
        # Per step of the path to the next node: the node, its line, its question and the answer.
        self._open: list[tuple[int, int]] = []
        self._asked, self._said = array("i"), array("b")
        # Per name at a leaf: the thing, the node and the length of the path. Then those paths, end to end.
        self._leaves: list[tuple[int, int, int]] = []
        self._all_asked, self._all_said = array("i"), array("b")
        self._is_whole = True

    @property
    def is_complete(self) -> bool:
        return bool(self._question) and not self._open

    def ask(self, entry: _Entry) -> None:
        question = self._number(self._questions, entry)
        self._open.append((self._node(question), entry.line))
        self._asked.append(question)
        self._said.append(True)

    def leaf(self, names: list[_Entry]) -> None:
        node = self._node(NONE)
        for name in names:
            if (thing := self._number(self._things, name)) != NONE:
                self._leaves.append((thing, node, len(self._open)))
                self._all_asked += self._asked
                self._all_said += self._said
                _check_paths(len(self._all_asked))
        while self._open and not self._said[-1]:
            del self._open[-1], self._asked[-1], self._said[-1]
        if self._open:
            self._said[-1] = False
            self._no[self._open[-1][0]] = node + 1

    def finished(self) -> tuple[Snapshot, list[str]]:
        if self._open:
            raise Refusal(
                f"The file ends before the question on line {self._open[-1][1]} has its "
                f"{self._word(self._said[-1])} branch. It may be cut off, or lack an A: line."
            )
        things, questions = self._things.items, self._questions.items
        limits.check_counts(len(things), len(questions))
        thing, node, steps = np.array(self._leaves, np.int32).reshape(-1, 3).T
        asked, said = np.asarray(self._all_asked), np.asarray(self._all_said) ^ self._no_first
        kept = asked != NONE
        cells = Cells.summed(np.repeat(thing, steps)[kept], asked[kept], said[kept], 1 - said[kept])
        tree = None
        if self._is_whole and len(thing) == len(things):
            question = np.array(self._question, np.int32)
            yes = np.where(question == NONE, NONE, np.arange(1, len(question) + 1)).astype(np.int32)
            no = np.array(self._no, np.int32)
            tree = QuestionTree(question, *((no, yes) if self._no_first else (yes, no)), node.copy())
        popularity = np.bincount(thing, minlength=len(things)).astype(np.float32)
        notes = [f"{what}: {some(lines)}." for what, lines in self.noted.items()]
        return Snapshot(things, questions, cells, popularity, tree), notes

    def sample_paths(self) -> list[str]:
        """The last steps to the first, the middle and the last leaf."""
        ends, paths = [*accumulate(steps for _, _, steps in self._leaves)], []
        for leaf in sorted({0, len(ends) // 2, len(ends) - 1}) if ends else ():
            thing, _, steps = self._leaves[leaf]
            shown = range(ends[leaf] - min(steps, SAMPLE_STEPS), ends[leaf])
            answers = [
                f"{self._questions.items[question].name} {self._word(self._all_said[at])}"
                for at in shown
                if (question := self._all_asked[at]) != NONE
            ]
            paths += [f"{self._things.items[thing].name}: {'; '.join(answers)}"] if answers else []
        return paths

    def _word(self, is_first: int) -> str:
        return "yes" if is_first != self._no_first else "no"

    def _node(self, question: int) -> int:
        self._question.append(question)
        self._no.append(NONE)
        return len(self._question) - 1

    def _number(self, names: TypedNames, entry: _Entry) -> int:
        """Trees that the public grew have odd entries, and one of them should not cost the whole file."""
        kind = names.kind
        is_too_long = kind.is_too_long(entry.text)
        try:
            number = names.number(kind.shortened(entry.text) if is_too_long else entry.text)
        except Refusal as fault:
            self.noted[f"Left out because {fault}"].append(f"line {entry.line}")
            self._is_whole = False
            return NONE
        if is_too_long:
            self.noted[f"Shortened a {kind.noun} to {kind.limit} characters"].append(f"line {entry.line}")
        return number


def _check_paths(answers: int) -> None:
    if answers > limits.MAX_ANSWERS:
        raise Refusal(
            f"The paths of a Q:/A: tree may hold at most {limits.MAX_ANSWERS:,} answers in all, "
            "and this tree is too deep for that."
        )


def write_qa(snapshot: Snapshot, tree: QuestionTree) -> bytes:
    """In the one-line layout. A question with no things on one side is left out, as a leaf needs a name."""
    at_leaf, under = things_by_leaf(tree), things_under(tree)
    question, yes, no = tree.question.tolist(), tree.yes.tolist(), tree.no.tolist()
    texts = {at: QUESTION.written(snapshot.questions[at].name) for at in set(question) - {NONE}}
    lines, answers, waiting = [], 0, [(0, 0)]
    while waiting:
        node, depth = waiting.pop()
        if question[node] == NONE:
            *tied, last = [THING.written(snapshot.things[thing].name) for thing in at_leaf[node]] or [""]
            for name in tied:
                lines += [f"Q:{TIE_BREAK.format(name)}", f"A:{name}"]
            lines.append(f"A:{last}")
            answers += depth * under[node]
        elif under[yes[node]] and under[no[node]]:
            lines.append(f"Q:{texts[question[node]]}")
            waiting += [(no[node], depth + 1), (yes[node], depth + 1)]
        else:
            waiting.append((yes[node] if under[yes[node]] else no[node], depth))
    _check_paths(answers)
    data = _escaped("\n".join(lines) + "\n").encode()
    limits.check_size(len(data), limits.MAX_TEXT_BYTES, "A Q:/A: tree", "Export JSON instead.")
    return data
