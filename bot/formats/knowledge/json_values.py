"""Parsing JSON that nobody vouches for, and refusing a value by its place, as in things[3].yes[0]."""

import json
import re
from array import array
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NoReturn

from bot.formats.files.decode import quoted
from bot.formats.knowledge.limits import MAX_ANSWERS, MAX_QUESTIONS, MAX_THINGS
from bot.refusal import Refusal

# Twice what an export at the limits holds. Parsing a file of nothing but [] would take gigabytes.
MAX_CONTAINERS = 16 * MAX_THINGS + 4 * MAX_QUESTIONS
ANSWER_KEYS = ("questions", "yes", "no")
NOT_AN_EXPORT = 'This JSON is not a Breadbox export: it should be an object with "format": 2.'
# All that is left where a file was cut: nothing, or a part of one value.
UNFINISHED = re.compile(r'("([^"\\\n]|\\.){0,999}\\?|[\w.+\\-]*)\s*')

Object = dict[str, Any]


def parse_json(text: str) -> Any:
    if (
        text.count("[") + text.count("{") > MAX_CONTAINERS
        or text.count(",") > 3 * MAX_ANSWERS + MAX_CONTAINERS
    ):
        raise Refusal(f"This JSON holds more than an export of {MAX_THINGS:,} things can.")
    try:
        return json.loads(text, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        if error.pos > 0 and error.msg != "Extra data" and UNFINISHED.fullmatch(text, error.pos):
            last = text.rstrip().count("\n") + 1
            raise Refusal(f"The JSON stops unfinished at line {last}: the file is cut off.") from None
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise Refusal(
            f"Line {error.lineno}, column {error.colno}: this is not valid JSON. {cause}."
        ) from None
    except RecursionError:
        raise Refusal(f"{NOT_AN_EXPORT} This one is nested too deeply.") from None
    except ValueError:
        raise Refusal("The JSON holds a number with thousands of digits.") from None


def _object(pairs: list[tuple[str, Any]]) -> Object:
    entry = dict(pairs)
    if len(entry) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        name = entry.get("name", entry.get("text"))
        where = f"The entry for {quoted(name)}" if isinstance(name, str) else "An object in the JSON"
        raise Refusal(f"{where} has the key {quoted(key)} twice.")
    # Packing answers as they are parsed takes a quarter of the memory of lists of numbers.
    for key in ANSWER_KEYS if "popularity" in entry else ():
        if type(numbers := entry.get(key)) is list and set(map(type, numbers)) <= {int, float}:
            with suppress(OverflowError):
                entry[key] = array("d", numbers)
    return entry


def wrong(place: str, expected: str, value: Any) -> NoReturn:
    if isinstance(value, str):
        found = f"the text {quoted(value)}"
    elif isinstance(value, list | array | dict):
        found = "an object" if isinstance(value, dict) else "a list"
    else:
        found = json.dumps(value).removesuffix(".0")[:24]
    raise Refusal(f"In the JSON, {place} should be {expected}, but is {found}.")


def take(entry: Object, place: str, key: str) -> Any:
    if key not in entry:
        raise Refusal(f'In the JSON, {place} has no "{key}".')
    return entry.pop(key)


def entries_of(value: Any, place: str) -> Iterator[tuple[str, Any]]:
    if not isinstance(value, list):
        wrong(place, "a list", value)
    return ((f"{place}[{at}]", entry) for at, entry in enumerate(value))


def objects_at(top: Object, key: str) -> list[Object]:
    entries = entries_of(take(top, "the top level", key), key)
    return [
        entry if isinstance(entry, dict) else wrong(place, "an object", entry) for place, entry in entries
    ]


def place_in(key: str, count: int) -> str:
    return f'a place in "{key}" ({f"0 to {count - 1}" if count else "which is empty"})'


def index_at(value: Any, place: str, key: str, count: int) -> int:
    if type(value) not in (int, float) or not 0 <= value < count or value % 1:
        wrong(place, place_in(key, count), value)
    return int(value)
