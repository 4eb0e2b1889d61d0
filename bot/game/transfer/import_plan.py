"""What importing a file would change.

A file has up to two parts. What a person typed is all of an ordinary file, and the edits to an export. The
rest of an export is a copy of a log, which is left alone if this log already holds it.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from bot.game.knowledge.cells import Bools, Cells, Floats, Ints
from bot.game.knowledge.changes import PICKED, VOTE, Change, Edit, Subject
from bot.game.knowledge.knowledge import Knowledge
from bot.game.play.answers import Answer
from bot.game.transfer import answer_merge
from bot.game.transfer.answer_merge import NEGLIGIBLE, Merged
from bot.game.transfer.cell_lookup import is_in, joined, quarters, reindexed, values_at
from bot.game.transfer.export import own_part
from bot.game.transfer.matching import UNKNOWN, Matcher, without_look_alikes
from bot.game.transfer.naming import Naming, Screened
from bot.game.transfer.snapshot import FileEdits, FileItem, OwnPart, Snapshot
from bot.game.transfer.taken_edits import SomeEdits, record_of, taken_before
from bot.game.transfer.taught_scopes import taught_scopes, with_scopes
from bot.game.tree.remap import TreeByRef, by_index, covers
from bot.game.tree.tree import NONE

# Answers are added to what is known, and corrections overrule it.
Meaning = Literal["answers", "corrections"]
_EXAMPLES = 5


class ImportOptions(NamedTuple):
    """How a file is to be taken."""

    # For what was typed. By default an export's edits are corrections, and any other file is answers.
    meaning: Meaning | None = None
    # Whether each cell is only the nearest word, as in a table.
    in_words: bool = False
    # Whether this log already holds the moment that the export was taken from.
    is_held: bool = False
    # What earlier imports of this export took: see taken_edits.py.
    earlier: Sequence[bytes] = ()


class Clash(NamedTuple):
    thing: str
    question: str
    known: Answer
    offered: Answer


@dataclass(frozen=True)
class ImportPlan:
    change: Change
    # Entries that follow it, to give questions their scopes.
    scoping: list[Change]
    # Edits with rude or reported text, which wait for a moderator: a list for each thing or question.
    held: list[list[Edit]]
    # The file's own tree, if it fits all that will be known.
    tree: TreeByRef | None
    new_things: list[str]
    new_questions: list[str]
    # Items that a moderator removed here, and those of the file's pack that this one lacks.
    removed_here: list[str]
    not_in_pack: list[str]
    # By kind: answers that are "new", "added", "corrected" and "restored", edits that are "repeated",
    # and see Naming.counts.
    counts: Counter[str]
    # How the typed cells that differ from what is known were taken, or None if a copy's were left alone.
    meaning: Meaning | None
    # How many such cells there are, and the first few of them.
    clashes: int
    examples: list[Clash]
    # The edits that are taken now, to be stored.
    edits_taken: bytes


def plan_import(
    knowledge: Knowledge,
    snapshot: Snapshot,
    options: ImportOptions,
    wordings: Sequence[Change],
    must_wait: Callable[[str], bool],
) -> ImportPlan:
    """Uses up `knowledge`, whose catalogues take the edits. `wordings` are as for an export."""
    return _Planner(knowledge, without_look_alikes(knowledge, snapshot), options, wordings).plan(must_wait)


class _Planner:
    def __init__(
        self, knowledge: Knowledge, snapshot: Snapshot, options: ImportOptions, wordings: Sequence[Change]
    ) -> None:
        self.knowledge, self.file, self.options, self.wordings = knowledge, snapshot, options, wordings
        self.has_pack = knowledge.things.inherited > 0
        self.is_from_pack = any(item.starter is not None for item in (*snapshot.things, *snapshot.questions))
        self.takes_starter = snapshot.with_starter and self.is_from_pack and not self.has_pack
        # The export's own part, if it is to be copied here.
        self.copy = snapshot.own if self.takes_starter or not options.is_held else None
        is_typed = snapshot.own is None
        self.edits = snapshot.edits or FileEdits(
            np.full(len(snapshot.cells), is_typed), np.full(len(snapshot.things), is_typed)
        )
        self.repeated = taken_before(snapshot, options.earlier)
        self.fresh = SomeEdits(
            self.edits.cells & ~self.repeated.cells, self.edits.names - self.repeated.names
        )
        self.typed = snapshot.cells[self.fresh.cells]
        self.here, self.popularity = own_part(knowledge), knowledge.popularity
        self.removed_here: list[str] = []
        self.not_in_pack: list[str] = []

    def plan(self, must_wait: Callable[[str], bool]) -> ImportPlan:
        found_things, found_questions = self._found("thing"), self._found("question")
        # Read before the catalogues are edited.
        compared = self.file.cells if self.copy and self.options.in_words else self.typed
        rows = np.unique(found_things[np.unique(compared.thing)])
        known = self.knowledge.cells(rows[rows >= 0])

        thing_names, self.things = self._named("thing", found_things)
        question_names, self.questions = self._named("question", found_questions)
        things, questions = thing_names.screened(must_wait), question_names.screened(must_wait)
        question_edits, scoping = self._scoped(questions)

        typed = reindexed(self.typed, self.things, self.questions)
        edited = (
            reindexed(self.file.cells[self.edits.cells], self.things, self.questions) if self.copy else typed
        )
        copied = self._copied(edited, known, thing_names.first_new, question_names.first_new)
        typed = joined(typed, copied.disputed) if self.options.meaning else typed
        meaning = self.options.meaning or ("corrections" if self.file.own else "answers")
        taken = answer_merge.as_answers(typed)
        if meaning == "corrections":
            taken = answer_merge.as_corrections(typed, known, in_words=self.options.in_words)
        picks = self._picks()

        counts = thing_names.counts + question_names.counts
        counts["added"] = int(is_in(taken.adding, known).sum())
        counts["new"] = len(taken.adding) - counts["added"]
        counts["corrected"], counts["restored"] = (
            len(taken.replacing),
            len(copied.replacing) + len(copied.adding),
        )
        counts["repeated"] = int(self.repeated.cells.sum()) + len(self.repeated.names)
        counts["popular"] = int(np.count_nonzero(picks[: thing_names.first_new]))
        overruled = typed[is_in(typed, known) & (quarters(typed) != quarters(values_at(typed, known)))]
        clashes = overruled if len(overruled) else copied.disputed
        replacing, adding = joined(copied.replacing, taken.replacing), joined(copied.adding, taken.adding)
        held = [*things.held.values(), *questions.held.values()]
        return ImportPlan(
            self._change(things.edits + question_edits, replacing, adding, picks),
            scoping,
            held,
            None if held else self._tree(),
            things.new_names,
            questions.new_names,
            self.removed_here,
            self.not_in_pack,
            counts,
            meaning if len(overruled) else None,
            len(clashes),
            self._examples(clashes[:_EXAMPLES], known),
            record_of(self.file, self._applied()) if self.file.edits else b"",
        )

    def _applied(self) -> SomeEdits:
        """The edits that take effect. One to a removed thing, or a name in use, can be tried again."""
        cells = self.file.cells
        has_place = (self.things[cells.thing] != NONE) & (self.questions[cells.question] != NONE)
        placed: dict[Subject, Ints] = {"thing": self.things, "question": self.questions}
        names = frozenset(
            item.name
            for subject, indices in placed.items()
            for item, index in zip(self._items(subject), indices.tolist(), strict=True)
            if item.name in self.fresh.names
            and index != NONE
            and self.knowledge.catalogue(subject)[index].name == item.name
        )
        return SomeEdits(self.fresh.cells & has_place, names)

    def _found(self, subject: Subject) -> Ints:
        """Each item's index here: UNKNOWN if it is to be added, or NONE if it is to be left out."""
        items, catalogue = self._items(subject), self.knowledge.catalogue(subject)
        edits = (edit for change in self.wordings for edit in change.edits)
        matcher = Matcher(catalogue, [edit for edit in edits if edit[:2] == (subject, "rename")])
        found = matcher.by_ref(items) if self.options.is_held else matcher.by_name(items)
        is_typed = set(getattr(self.typed, subject).tolist())
        is_answered, is_kept = self._copied_items(subject)
        for at, (item, index) in enumerate(zip(items, found.tolist(), strict=True)):
            is_named = self.file.own is None or item.name in self.edits.names
            is_copied = self.copy is not None and (item.is_own or is_kept[at])
            is_taught = self.copy and self.is_from_pack and item.starter is None and not is_named
            if is_taught and 0 <= index < catalogue.inherited:
                index = found[at] = matcher.apart_from_pack(item, index)
            if index == NONE and (is_named or is_copied or at in is_typed):
                self.removed_here.append(item.name)
            if index == UNKNOWN and not (is_named or is_copied):
                found[at] = NONE
                if at in is_typed or is_answered[at]:
                    (self.not_in_pack if item.starter is not None else self.removed_here).append(item.name)
        return found

    def _copied_items(self, subject: Subject) -> tuple[Bools, Bools]:
        """The items that the copy has answers for, and those that it brings even if this pack lacks them.

        A later pack drops an item for a reason, which only a game about it outweighs.
        """
        is_answered, is_kept = np.zeros((2, len(self._items(subject))), bool)
        if self.copy:
            is_answered[getattr(self.copy.cells, subject)] = True
            is_kept |= self.takes_starter or (subject == "thing" and self.copy.picks > 0)
        return is_answered, is_kept if self.has_pack else is_kept | is_answered

    def _items(self, subject: Subject) -> Sequence[FileItem]:
        return self.file.things if subject == "thing" else self.file.questions

    def _named(self, subject: Subject, found: Ints) -> tuple[Naming, Ints]:
        naming = Naming(self.knowledge.catalogue(subject), subject)
        removed = self.file.removed_things if subject == "thing" else self.file.removed_questions
        removed = [each for each in removed if self.copy or each in self.edits.removals]
        naming.remove(
            removed, self.edits.removals, set(np.unique(getattr(self.here.cells, subject)).tolist())
        )
        return naming, naming.bring(self._items(subject), found, self.fresh.names, whole=bool(self.copy))

    def _copied(self, typed: Cells, known: Cells, first_new_thing: int, first_new_question: int) -> Merged:
        if not self.copy:
            return answer_merge.as_answers(typed[:0])
        offered = reindexed(
            self.copy.cells if self.has_pack else self.file.cells, self.things, self.questions
        )
        if self.options.in_words and self.has_pack:
            # A table does not say what was merged, so a new item takes all of its cells.
            shown = reindexed(self.file.cells, self.things, self.questions)
            is_new = (shown.thing >= first_new_thing) | (shown.question >= first_new_question)
            offered = shown[is_new | is_in(shown, offered)]
        offered = offered[~is_in(offered, typed)]
        corrected = is_in(
            offered, reindexed(self.copy.cells[self.copy.corrected], self.things, self.questions)
        )
        if self.options.in_words:
            return answer_merge.as_exported_words(offered, corrected, known, self.here)
        return answer_merge.as_exported_weights(offered, corrected, self.here)

    def _scoped(self, screened: Screened) -> tuple[list[Edit], list[Change]]:
        questions, have = self.knowledge.questions, taught_scopes(self.knowledge, self.wordings)
        scopes, names = {}, {}
        for item, index in zip(self.file.questions, self.questions.tolist(), strict=True):
            if self.copy and self.has_pack and item.scope and index != NONE and index not in screened.held:
                ref, had = questions.ref(index), have.get(index, ())
                scopes[ref], names[ref] = (
                    tuple(each for each in item.scope if each not in had),
                    questions[index].name,
                )
        return with_scopes(screened.edits, scopes, names)

    def _picks(self) -> Floats:
        """How many picks each thing here has fewer than the file gives it."""
        file, count = self.file, len(self.knowledge.things)
        own: OwnPart | None = None if self.takes_starter else file.own
        offered, have = (own.picks, self.here.picks) if own else (file.popularity - 1, self.popularity - 1)
        counted = (self.things != NONE) & (self.edits.picks | bool(self.copy))
        picks = np.zeros(count, np.float32)
        np.maximum.at(picks, self.things[counted], offered[counted])
        picks -= np.pad(np.maximum(have, 0), (0, count - len(have)))
        return np.where(picks > NEGLIGIBLE, picks, np.float32(0))

    def _change(self, edits: list[Edit], replacing: Cells, adding: Cells, picks: Floats) -> Change:
        picked = np.flatnonzero(picks).astype(np.int32)
        cells = joined(
            replacing, adding, Cells(picked, np.full_like(picked, PICKED), picks[picked], 0 * picks[picked])
        )
        things, questions = np.unique(cells.thing), np.setdiff1d(cells.question, PICKED)
        votes = np.empty(len(cells), VOTE)
        votes["yes"], votes["no"], votes["thing"] = cells.yes, cells.no, np.searchsorted(things, cells.thing)
        votes["question"] = np.where(
            cells.question == PICKED, PICKED, np.searchsorted(questions, cells.question)
        )
        return Change(
            edits, self._refs("thing", things), self._refs("question", questions), votes, len(replacing)
        )

    def _refs(self, subject: Subject, indices: Ints) -> list[str]:
        return [*map(self.knowledge.catalogue(subject).ref, indices.tolist())]

    def _tree(self) -> TreeByRef | None:
        if not self.file.tree or NONE in self.things or NONE in self.questions:
            return None
        by_ref = TreeByRef(
            self._refs("thing", self.things), self._refs("question", self.questions), self.file.tree
        )
        fitted = by_index(self.knowledge, by_ref)
        return by_ref if fitted and covers(fitted, self.knowledge.things) else None

    def _examples(self, clashes: Cells, known: Cells) -> list[Clash]:
        rows = clashes.thing, clashes.question, values_at(clashes, known).share, clashes.share
        things, questions = self.knowledge.things, self.knowledge.questions
        return [
            Clash(things[thing].name, questions[question].name, Answer.nearest(old), Answer.nearest(new))
            for thing, question, old, new in zip(*(row.tolist() for row in rows), strict=True)
        ]
