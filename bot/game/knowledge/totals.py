"""The votes of a log, summed for each thing and question.

The totals go by ref and not by index, so no rename, merge, removal or new starter pack changes them. They
take the same room however many games were played. The cap on a player's weight also needs that player's own
totals, but only those for the things that are being voted on: the rest stay in the database.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.game.guessing import tuning
from bot.game.knowledge.cells import Ints, cell_keys
from bot.game.knowledge.changes import PICKED, VOTE, Authored

Records = NDArray[np.void]
# A player, or EVERYONE, and the number of a thing's ref.
RowKey = tuple[int, int]
EVERYONE = 0

# A row is an array of one of these two, a record for each question. `question` is the number of a ref, or
# PICKED.
TOTAL = np.dtype(
    [
        ("question", "<i4"),
        ("yes", "<f8"),
        ("no", "<f8"),
        # The positions in the log of the last vote, and of the last correction or else 0.
        ("last", "<i4"),
        ("corrected", "<i4"),
        # How many players lean each way, and whether there is also a vote from a file or a moderator.
        ("yes_players", "<i4"),
        ("no_players", "<i4"),
        ("uncapped", "?"),
    ]
)
_OWN = np.dtype([("question", "<i4"), ("last", "<i4"), ("yes", "<f4"), ("no", "<f4"), ("times", "<i4")])
_CAST = np.dtype([*VOTE.descr, ("voter", "<i4"), ("position", "<i4")])
# Voters who are not players.
_UNCAPPED, _CORRECTOR = 0, -1
# The bytes of Python's own objects, for each row and for each ref.
_A_ROW, _A_REF = 160, 110


class Totals:
    def __init__(self, things: Sequence[str] = (), questions: Sequence[str] = (), position: int = 0) -> None:
        # The number of each ref, in the order in which the log first names them.
        self.things = {ref: number for number, ref in enumerate(things)}
        self.questions = {ref: number for number, ref in enumerate(questions)}
        # That of the last entry that has been summed.
        self.position = position
        # As bytes, which is how they are stored, and which can be joined far faster than arrays.
        self.rows: dict[RowKey, bytes] = {}

    @property
    def size(self) -> int:
        """About how many bytes it takes."""
        refs = len(self.things) + len(self.questions)
        return sum(map(len, self.rows.values())) + _A_ROW * len(self.rows) + _A_REF * refs

    def needed_by(self, log: Sequence[Authored]) -> set[RowKey]:
        """The rows that are not here, and must be before `add` if they exist."""
        return {
            key
            for player, change in log
            for ref in change.things
            if ref in self.things
            for voter in (EVERYONE, player if player and change.capped else EVERYONE)
            if (key := (voter, self.things[ref])) not in self.rows
        }

    def of(self, things: Ints) -> tuple[Ints, Records]:
        """The TOTAL records of these things, and for each the index in `things` of its thing."""
        return self._read([(EVERYONE, thing) for thing in things.tolist()], TOTAL)

    def add(self, log: Sequence[Authored], positions: Sequence[int] = ()) -> Ints:
        """Returns the things that were voted on. `positions` rise, and by default are the next numbers."""
        positions = positions or range(self.position + 1, self.position + 1 + len(log))
        self.position = max([self.position, *positions[-1:]])
        votes = self._cast(log, positions)
        things = np.unique(votes["thing"])
        row, old = self.of(things)
        keys = _keys(np.append(things[row], votes["thing"]), np.append(old["question"], votes["question"]))
        keys, cell = np.unique(keys, return_inverse=True)
        cells = np.zeros(len(keys), TOTAL)
        cells[cell[: len(old)]] = old
        cell = cell[len(old) :]
        cells["question"][cell] = votes["question"]

        # A correction replaces all that was said of its cell in earlier entries.
        corrects = votes["voter"] == _CORRECTOR
        np.maximum.at(cells["corrected"], cell[corrects], votes["position"][corrects])
        replaced = cells["last"] < cells["corrected"]
        for field in ("yes", "no", "yes_players", "no_players"):
            cells[field][replaced] = 0
        np.maximum.at(cells["last"], cell, votes["position"])
        stands = votes["position"] >= cells["corrected"][cell]

        by_player = votes["voter"] > 0
        cells["uncapped"][cell[~by_player]] = True
        for side in ("yes", "no"):
            cells[side] += np.bincount(cell, votes[side] * (stands & ~by_player), len(cells))
        self._add_capped(votes[stands & by_player], keys, cells)
        self._write([(EVERYONE, thing) for thing in things.tolist()], things.searchsorted(keys >> 32), cells)
        return things

    def _add_capped(self, votes: Records, keys: NDArray[np.int64], cells: Records) -> None:
        """Add players' votes to their own rows. In `cells`, each row's new weight replaces its old."""
        pairs, row = np.unique(cell_keys(votes["voter"], votes["thing"]), return_inverse=True)
        things = pairs & 0xFFFFFFFF
        row_keys = [*zip((pairs >> 32).tolist(), things.tolist(), strict=True)]

        def cells_of(row: NDArray[Any], records: Records) -> NDArray[np.intp]:
            return np.searchsorted(keys, _keys(things[row], records["question"]))

        old_row, old = self._read(row_keys, _OWN)
        stands = old["last"] >= cells["corrected"][cells_of(old_row, old)]
        old_row, old = old_row[stands], old[stands]
        questions = np.append(old["question"], votes["question"])
        groups, group = np.unique(_keys(np.append(old_row, row), questions), return_inverse=True)
        new_row, new = groups >> 32, np.zeros(len(groups), _OWN)
        new["question"][group] = questions
        np.maximum.at(new["last"], group, np.append(old["last"], votes["position"]))
        for field, added in (("yes", votes["yes"]), ("no", votes["no"]), ("times", np.ones(len(votes)))):
            new[field] = np.bincount(group, np.append(old[field], added), len(new))
        for sign, rows, records in ((-1, old_row, old), (1, new_row, new)):
            cell, weight = cells_of(rows, records), sign * _weight(records)
            for side, other in (("yes", "no"), ("no", "yes")):
                cells[side] += np.bincount(cell, records[side] * weight, len(cells))
                leaning = np.bincount(cell[records[side] > records[other]], minlength=len(cells))
                cells[f"{side}_players"] += sign * leaning
        self._write(row_keys, new_row, new)

    def _cast(self, log: Sequence[Authored], positions: Sequence[int]) -> Records:
        changes = [change for _, change in log]
        sizes = [len(change.votes) for change in changes]
        said = np.frombuffer(b"".join(change.votes.tobytes() for change in changes), VOTE)
        votes = np.empty(len(said), _CAST)
        votes["yes"], votes["no"] = said["yes"], said["no"]
        votes["thing"] = _numbered(self.things, [each.things for each in changes], sizes, said["thing"])
        asked = _numbered(self.questions, [each.questions for each in changes], sizes, said["question"])
        votes["question"] = np.where(said["question"] == PICKED, PICKED, asked)
        voters = [(_CORRECTOR, player if player and change.capped else _UNCAPPED) for player, change in log]
        runs = [(change.corrections, len(change.votes) - change.corrections) for change in changes]
        votes["voter"] = np.repeat(np.array(voters, np.int32).ravel(), np.array(runs, np.intp).ravel())
        votes["position"] = np.array(positions, np.int32).repeat(sizes)
        return votes

    def _read(self, keys: Iterable[RowKey], kind: np.dtype[np.void]) -> tuple[Ints, Records]:
        rows = [self.rows.get(key, b"") for key in keys]
        sizes = np.fromiter(map(len, rows), np.intp, len(rows)) // kind.itemsize
        return np.arange(len(rows), dtype=np.int32).repeat(sizes), np.frombuffer(b"".join(rows), kind)

    def _write(self, keys: Sequence[RowKey], row: NDArray[Any], records: Records) -> None:
        """`row` is in rising order, and gives each record's index in `keys`."""
        ends = (np.searchsorted(row, np.arange(len(keys) + 1)) * records.itemsize).tolist()
        data = records.tobytes()
        self.rows.update((key, data[ends[at] : ends[at + 1]]) for at, key in enumerate(keys))


def _keys(rows: NDArray[Any], questions: Ints) -> NDArray[np.int64]:
    return cell_keys(rows, questions - PICKED)


def _numbered(numbers: dict[str, int], refs: list[Sequence[str]], sizes: list[int], local: Ints) -> Ints:
    """From each vote's index in its own entry's refs, the number of that ref. New refs are numbered."""
    flat = [numbers.setdefault(ref, len(numbers)) for some in refs for ref in some]
    firsts = np.cumsum([0, *map(len, refs)], dtype=np.int32)[:-1]
    return np.asarray(np.array([*flat, PICKED], np.int32)[np.repeat(firsts, sizes) + local])


def _weight(own: Records) -> NDArray[np.float64]:
    """Each vote's weight, such that a player's votes on a cell average out and come to the cap at most."""
    cap = np.where(own["question"] == PICKED, tuning.PICK_CAP, tuning.CELL_CAP)
    return np.asarray(np.minimum(cap / own["times"], 1))
