"""A table of examples to learn from: which column is the class, and what the others are."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from bot.formats.files.csv_table import Grid
from bot.formats.files.decode import quoted
from bot.formats.id3.column_types import Column, decimal_mark
from bot.formats.id3.header import Header, read_rows
from bot.formats.id3.values import key_of
from bot.id3.examples import MISSING, Attribute, Examples, Ints
from bot.refusal import Refusal
from bot.text.wording import counted, listed

# For the classes, and for the categories of one attribute.
MAX_VALUES = 1_000
# A target with more different numbers than this is a quantity and not a class, if there are fractions
# among them or each has fewer than so many examples.
MAX_NUMBER_CLASSES, EXAMPLES_A_CLASS = 20, 5
CLASS_NAME = re.compile(r"class(es|[ _]?(label|name))?|label|target|outcome|decision", re.IGNORECASE)


@dataclass(frozen=True)
class Reading:
    """What the user says about the columns. Anything unsaid is worked out from the cells."""

    target: str | None = None
    ignore: tuple[str, ...] = ()
    numeric: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    header: Header = field(default_factory=Header)


@dataclass(frozen=True)
class Table:
    examples: Examples
    # What the user may want to overrule, the likeliest first, each with the option that does it.
    notes: tuple[str, ...] = ()


def index_of(name: str, names: Sequence[str]) -> int | None:
    """Whatever its letter case. A survey's question may go without its question mark."""
    keys = list(map(key_of, names))
    return next((keys.index(key) for key in (key_of(name), f"{key_of(name)}?") if key in keys), None)


def find(name: str, names: Sequence[str], kind: str = "column") -> int:
    if (at := index_of(name, names)) is None:
        raise Refusal(f"There is no {kind} {quoted(name)}. There are: {listed(names)}.")
    return at


def find_all(pieces: Sequence[str], names: Sequence[str], kind: str = "column") -> list[int]:
    """The indexes of names that were listed with commas, although a name may hold commas itself."""
    with_commas = {_pieces(name): name for name in names if "," in name}
    indexes, typed = [], _pieces(",".join(pieces))
    while pieces:
        count = max((len(key) for key in with_commas if typed[: len(key)] == key), default=1)
        indexes.append(find(with_commas.get(typed[:count], pieces[0]), names, kind))
        pieces, typed = pieces[count:], typed[count:]
    return list(dict.fromkeys(indexes))


def _pieces(text: str) -> tuple[str, ...]:
    return tuple(key_of(piece).removesuffix("?") for piece in text.split(","))


def with_class(grid: Grid, classes: Column) -> Grid:
    """Only the rows that have a class, with a note if there were others."""
    if classes.known.all():
        return grid
    if not classes.known.any():
        raise Refusal(f"No row has a class under {quoted(classes.name)}, which is the column to predict.")
    skipped = grid.lines[~classes.known]
    note = f"Skipped {counted(len(skipped), 'row')} with no class, the first on line {skipped[0]}."
    return replace(grid.only(classes.known), notes=(*grid.notes, note))


def read_examples(data: bytes | str, reading: Reading) -> Table:
    grid = read_rows(data, reading.header)
    _check_is_table(grid)
    ignore, numeric, categories = (
        set(find_all(names, grid.header)) for names in (reading.ignore, reading.numeric, reading.categories)
    )
    if both := numeric & categories:
        raise Refusal(f"{quoted(grid.header[min(both)])} cannot be both numeric and categories.")
    columns = [at for at in range(len(grid.header)) if at not in ignore]
    target = find(reading.target, grid.header) if reading.target else max(columns, default=0)
    grid, mark = with_class(grid, Column.of(grid, target)), decimal_mark(grid)
    class_column = Column.of(grid, target, mark)
    classes, labels = _classes(class_column, target in categories or grid.numeric.get(target) is False)

    attributes: list[Attribute] = []
    codes, scales, doubts, counts = [], {}, class_column.doubts(), []
    left_out: dict[tuple[str, str], list[str]] = {}
    for at in (at for at in columns if at != target):
        column, free = Column.of(grid, at, mark), at not in numeric | categories
        declared = grid.numeric.get(at)
        if not column.known.any():
            left_out.setdefault(("empty", ""), []).append(column.name)
        elif free and column.holds_dates():
            left_out.setdefault(("dates or times", "--categories"), []).append(column.name)
        elif free and column.holds_ids(first=at == 0 and len(columns) > 2):
            option = "--numeric" if column.holds_numbers else "--categories"
            left_out.setdefault(("names or ids", option), []).append(column.name)
        elif at in numeric or (free and (column.holds_measurements() if declared is None else declared)):
            attribute, code, scales[len(attributes)] = column.measurements()
            attributes.append(attribute)
            codes.append(code)
        else:
            attribute, code = few_enough(*column.categories(), "values", "Leave it out with --ignore.")
            attributes.append(attribute)
            codes.append(code)
            doubts += column.doubts()
            if free and declared is None and len(attribute.values) > 2 and column.holds_numbers:
                counts.append(column.name)

    notes = [
        f"Left out, as {why}: {listed(names)}." + f" To keep, use {_typed(option, names)}." * bool(option)
        for (why, option), names in left_out.items()
    ]
    if not attributes:
        raise Refusal(" ".join(["No column is left to learn from.", *notes]))
    notes += [*grid.notes, *doubts[:5]]
    if counts:
        cure = f"To split by thresholds, use {_typed('--numeric', counts)}."
        notes.append(f"Took these numbers as categories: {listed(counts)}. {cure}")
    narrow = np.min_scalar_type(-max(int(code.max()) for code in codes) - 2)
    examples = Examples(tuple(attributes), classes, np.array(codes, narrow), labels, scales)
    return Table(examples, tuple(notes if reading.target else _with_target_note(notes, examples)))


def _with_target_note(notes: list[str], examples: Examples) -> list[str]:
    """It goes first if the last column does not look like the class."""
    target = examples.target
    start, any_other = f"Predicting {target.name}, the last column", "To predict another, use --target."
    others = [each.name for each in examples.attributes if CLASS_NAME.fullmatch(each.name)]
    if others and not CLASS_NAME.fullmatch(target.name):
        return [f"{start}. To predict {others[0]}, use {_typed('--target', others[:1])}.", *notes]
    if len(target.values) in (1, len(examples)):
        sameness = "the same class" if len(target.values) == 1 else "a class of its own"
        return [f"{start}, where every example has {sameness}. {any_other}", *notes]
    return [*notes, f"{start}. {any_other}"]


def _typed(option: str, names: list[str]) -> str:
    """The option as it would be typed, with its columns if they are few."""
    value = ",".join(names)
    value = value if re.fullmatch(r"[\w,]+", value) else shlex.quote(value)
    return f"{option} {value}" if len(names) <= 5 else option


def _check_is_table(grid: Grid) -> None:
    if len(grid.header) < 2:
        raise Refusal(
            "The table has one column. It needs at least an attribute and the class to predict, "
            "with a comma or another separator between them."
        )
    cells = grid.texts[grid.cells[:100]].ravel().tolist()
    if len(set(cells)) == len(cells) and sum(len(cell.split()) for cell in cells) > 2 * len(cells):
        raise Refusal("This reads as sentences, and not as a table: no value stands in more than one cell.")


def _classes(column: Column, insisted: bool) -> tuple[Attribute, Ints]:
    advice = "Name another column with --target."
    if len(column.texts) > MAX_NUMBER_CLASSES and not insisted and column.holds_numbers:
        sparse = len(column.indexes) < EXAMPLES_A_CLASS * len(column.texts)
        if sparse or (column.numbers() % 1 > 0).any():
            raise Refusal(
                f"{quoted(column.name)} holds measurements, and a tree predicts a class. {advice} "
                "If each number is a class, name this one with --categories."
            )
    classes, labels = few_enough(*column.categories(tidy=False), "classes", advice)
    if (labels == MISSING).any():
        text = column.texts[column.indexes[labels.argmin()]]
        cause = f"Line {column.line_of(text)} has {quoted(text)} for its class."
        raise Refusal(f"{cause} Write ? to skip the row.")
    return classes, labels


def few_enough(attribute: Attribute, codes: Ints, what: str, advice: str) -> tuple[Attribute, Ints]:
    if len(attribute.values) > MAX_VALUES:
        raise Refusal(
            f"{quoted(attribute.name)} has {len(attribute.values):,} different {what}, "
            f"and the limit is {MAX_VALUES:,}. {advice}"
        )
    return attribute, codes
