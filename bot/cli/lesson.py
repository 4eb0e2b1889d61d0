"""The lesson after a game that was lost in the terminal."""

from collections.abc import Iterable

import click

from bot.cli.prompts import ANSWERS, YES_OR_NO, ask_choice, ask_line
from bot.cli.session import Session
from bot.game.play.game import Game
from bot.game.play.lesson_changes import Difference
from bot.game.play.lesson_dialogue import Draft, Reply, TypedQuestion, TypedThing


def take_lesson(s: Session, game: Game) -> None:
    draft = Draft()
    while draft.stage != "done":
        if draft.problem:
            click.echo(draft.problem)
        if (reply := _reply(draft)) == TypedThing(""):
            return
        before, draft = draft, s.run(s.app.teaching.advance(s.owner, None, game, draft, reply))
        if draft.saved > before.saved:
            click.echo("Got that. Now my other guess, if you like; an empty line skips it.")
        elif draft.was_known and not before.was_known:
            click.echo(f"Ah, {draft.thing}. I know that one.")
            show_differences(draft.differences)
    click.echo(
        "Thanks! A moderator will look at that first."
        if draft.held
        else f"Thanks! I'll remember {draft.thing}."
    )


def _reply(draft: Draft) -> Reply:
    match draft.stage:
        case "thing":
            return TypedThing(ask_line("I give up. What is it?"))
        case "question":
            return TypedQuestion(ask_line(f"What question tells {draft.thing} from {draft.rival}?"))
        case "answer":
            return ask_choice(f"For {draft.thing}: {draft.question}", ANSWERS, "y, p, pn or n")
        case _:
            return ask_choice(f"Did you mean {draft.suggestion.rstrip('?')}?", YES_OR_NO, "y or n")


def show_differences(differences: Iterable[Difference]) -> None:
    for question, said, most_say in differences:
        click.echo(f"  {question} You said {said.word}; most say {most_say.word}.")
