"""Asking for one case's values in the terminal, and printing the verdict."""

import sys
from collections.abc import Sequence

import click

from bot.cli.id3.options import say
from bot.formats.id3.restaurant import books_name, question_for
from bot.formats.id3.values import a_number, code_of, key_of, spellings
from bot.id3.examples import Attribute
from bot.id3.learning.model import Model
from bot.id3.taste.scenarios import OTHER_CUISINE
from bot.id3.using.consult import Question
from bot.refusal import Refusal
from bot.services.id3.dialogue import facts_from, without_last
from bot.services.id3.trail import Reply
from bot.services.id3.verdicts import Answered, WaitBasis, advance
from bot.text.wording import listed

FLIP = click.option("--flip", is_flag=True, help="Also give the smallest change that would flip the answer.")
VALUES = click.argument("values", nargs=-1, metavar="[ATTRIBUTE=VALUE]...")
_ALSO_TAKEN = {"Type": "another cuisine", "WaitEstimate": "a number"}


class Conversation:
    def __init__(
        self, model: Model, given: Sequence[tuple[str, str]], flip: bool, waiting: WaitBasis | None = None
    ) -> None:
        self._model, self._flip, self._waiting = model, flip, waiting
        facts, self._notes = facts_from(model, given, waiting is not None)
        self._replies: list[Reply] = [(fact,) for fact in facts]
        self.has_asked = False

    def conclude(self) -> Answered:
        """Ask for whatever the tree still needs, and print its verdict."""
        while True:
            facts = [fact for reply in self._replies for fact in reply]
            if not isinstance(
                result := advance(self._model, facts, self._waiting, flip=self._flip), Question
            ):
                break
            self._ask(self._model.attributes[result.attribute])
        click.secho(result.outcome, bold=True)
        say([*(f"  {step}" for step in result.path), *result.grounds, *result.remarks, *self._notes])
        return result

    def back(self) -> None:
        self._replies, self._notes = without_last(self._model, self._replies), []

    def _ask(self, attribute: Attribute) -> None:
        self.has_asked = True
        values = [a_number(attribute.unit)] if attribute.numeric else list(attribute.choices)
        if self._waiting and (question := question_for(attribute.name)):
            click.echo(question)
            also = None if attribute.numeric else _ALSO_TAKEN.get(books_name(attribute.name) or "")
            values = [*(value for value in values if value != OTHER_CUISINE), also] if also else values
        choices = f"{listed(values)}, or ? if not known"
        if (text := prompt(f"{attribute.name.rstrip('?')}? ({choices})")) is None:
            raise click.ClickException(f"The tree needs {attribute.name}: {choices}.")
        if key_of(text) == "back" and code_of(text, spellings(attribute.choices)) is None:
            self.back()
            return
        try:
            facts, notes = facts_from(self._model, [(attribute.name, text)], self._waiting is not None)
        except Refusal as refusal:
            click.echo(refusal)
            return
        if facts:
            self._replies.append(tuple(facts))
            self._notes += notes
        else:
            say(notes)


def prompt(question: str) -> str | None:
    """A line of input, or None at its end."""
    click.echo(f"{question}\n> ", nl=False)
    line = sys.stdin.readline()
    if not line or not sys.stdin.isatty():
        click.echo()
    return line.strip() if line else None
