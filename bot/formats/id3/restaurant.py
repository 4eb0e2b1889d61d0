"""The restaurant in plain words: its questions, what people type for them, and whole scenarios."""

import re
from collections.abc import Sequence

from bot.formats.id3.cases import matching
from bot.formats.id3.values import GAPS, code_of, key_of, spellings
from bot.formats.id3.wording import value_of
from bot.id3.conditions import Condition
from bot.id3.examples import Attribute
from bot.id3.taste.own_tree import ENOUGH_OPINIONS
from bot.id3.taste.scenarios import OTHER_CUISINE, Scenario, scenario_of
from bot.resources.examples import RESTAURANT
from bot.text.wording import counted
from bot.text.yes_no import DONT_KNOW

QUESTIONS = {
    "Alternate": "Is there another restaurant nearby?",
    "Bar": "Is there a bar to wait in?",
    "FriSat": "Is it Friday or Saturday?",
    "Hungry": "Are you hungry?",
    "Patrons": "How many people are in the restaurant?",
    "Price": "How expensive is it?",
    "Raining": "Is it raining?",
    "Reservation": "Do you have a reservation?",
    "Type": "What kind of restaurant is it?",
    "WaitEstimate": "How many minutes do they say the wait is?",
}
# By class.
ADVICE = ("Wait", "Don't wait")
PLAIN_NAMES = {"minutes": "WaitEstimate", "cuisine": "Type"}
# A shell takes $$ for a variable, so prices need words.
PLAIN_VALUES = {
    "Patrons": {"empty": "None"},
    "Price": {"cheap": "$", "moderate": "$$", "expensive": "$$$"},
    "Type": {"burgers": "Burger"},
}
DURATION = re.compile(
    r"(?:(\d{1,6}(?:[.,]\d+)?) ?h(?:ours?|rs?)? ?)?(?:(\d{1,6}(?:[.,]\d+)?) ?(?:m|mins?|minutes?)?)?"
)
# The most minutes in each range but the last.
MOST_MINUTES = (10, 30, 60)
# A scenario's lines. Each attribute has a phrase for each of its values, in the book's order.
PHRASES = (
    {
        "Patrons": ("Empty", "Some people", "Full"),
        "WaitEstimate": [f"{m} minutes' wait" for m in ("0-10", "10-30", "30-60", "over 60")],
    },
    {
        "Type": RESTAURANT["Type"],
        "Price": ("cheap", "mid-priced", "expensive"),
        "Bar": ("has a bar", "no bar"),
    },
    {"Hungry": ("Hungry", "Not hungry"), "Reservation": ("you have a reservation", "no reservation")},
    {"FriSat": ("Friday or Saturday", "Sunday to Thursday"), "Raining": ("raining", "dry")},
    {"Alternate": ("Another restaurant nearby", "Nowhere else nearby")},
)


def books_name(name: str) -> str | None:
    """The book's attribute that goes by this name."""
    at = matching(PLAIN_NAMES.get(key_of(name), name), list(RESTAURANT))
    return None if at is None else list(RESTAURANT)[at]


def question_for(name: str) -> str | None:
    return QUESTIONS.get(books_name(name) or "")


def books_value(name: str, text: str) -> str | None:
    """One of this attribute's values, ? or OTHER_CUISINE: "45 min" is "30-60". None if it is none of them."""
    key, values = key_of(text), RESTAURANT[name]
    if key in (*GAPS, *DONT_KNOW):
        return "?"
    if (code := code_of(text, spellings(values))) is not None:
        return values[code]
    if name == "WaitEstimate" and (match := DURATION.fullmatch(key)):
        hours, minutes = (float(part.replace(",", ".")) for part in match.groups("0"))
        return values[sum(60 * hours + minutes > most for most in MOST_MINUTES)]
    return PLAIN_VALUES.get(name, {}).get(key, OTHER_CUISINE if name == "Type" and key[0].isalpha() else None)


def scenario_told(facts: Sequence[Condition], attributes: Sequence[Attribute]) -> Scenario | None:
    """What any restaurant tree was told, in the book's terms. None if they cannot say it."""
    values = {}
    for at, sign, value in (fact for fact in facts if fact.sign != "?"):
        name = books_name(attributes[at].name)
        if sign != "=" or not name or not (text := books_value(name, value_of(attributes[at], value))):
            return None
        values[name] = text
    return scenario_of({name: text for name, text in values.items() if text != "?"})


def described(scenario: Scenario) -> list[str]:
    """A scenario of the quiz, as a few short lines."""
    codes = dict(zip(RESTAURANT, scenario, strict=True))
    return [", ".join(phrases[codes[name] or 0] for name, phrases in line.items()) for line in PHRASES]


def learned_from(answers: int) -> str:
    books = f" and, until you have given {ENOUGH_OPINIONS}, the book's examples"
    return f"learned from your {counted(answers, 'answer')}{books * (answers < ENOUGH_OPINIONS)}"


def write_scenario(scenario: Scenario) -> str:
    """A character for each attribute, as stored and as carried by buttons."""
    return "".join("-" if code is None else str(code) for code in scenario)


def read_scenario(text: str) -> Scenario:
    return tuple(None if code == "-" else int(code) for code in text)
