"""The lesson after a game that was lost in the terminal."""

import sys
from collections.abc import Iterable

import click

from bot.cli.prompts import ANSWERS, YES_OR_NO, ask_choice, ask_line
from bot.cli.session import Session
from bot.game.play.game import Game
from bot.game.play.lesson_changes import Difference
from bot.game.play.lesson_dialogue import Draft, Reply, TypedQuestion, TypedThing


def take_lesson(s: Session, game: Game, *, always_place: bool) -> None:
    """A person at a terminal can also mend the name, and is asked the questions that place a new thing.

    A program may not expect those, so it gets them only with `always_place`.
    """
    at_terminal = sys.stdin.isatty()
    places = at_terminal or always_place
    draft = Draft()
    while draft.stage != "done":
        if draft.problem:
            click.echo(draft.problem)
        reply = False if draft.stage == "placing" and not places else _reply(draft, at_terminal)
        if reply == TypedThing(""):
            return
        before, draft = draft, _advanced(s, game, draft, reply)
        if before.stage in ("thing", "similar thing"):
            draft = _with_wording_seen(s, game, draft, at_terminal)
        _remark(before, draft, places)
    click.echo(
        "Thanks! A moderator will look at that first."
        if draft.held
        else f"Thanks! I'll remember {draft.thing}."
    )


def _advanced(s: Session, game: Game, draft: Draft, reply: Reply) -> Draft:
    return s.run(s.app.teaching.advance(s.owner, None, game, draft, reply))


def _with_wording_seen(s: Session, game: Game, draft: Draft, at_terminal: bool) -> Draft:
    """Show how a new thing will be guessed, until its teacher is content."""
    while draft.stage == "question" and not draft.was_known:
        click.echo(f"I'll ask: “Is it {draft.thing}?”")
        if not at_terminal or not (name := ask_line("Press Enter, or type the name as it should read.")):
            break
        draft = _advanced(s, game, draft, TypedThing(name))
    return draft


def _remark(before: Draft, draft: Draft, places: bool) -> None:
    if draft.was_known and not before.was_known and not draft.saved:
        click.echo(f"Ah, {draft.thing}. I know that one.")
        show_differences(draft.differences)
    elif draft.stage == "question" and draft.saved and draft.rival != before.rival:
        click.echo("Got that. Now my other guess, if you like; an empty line skips it.")
    elif draft.stage == "placing" and not draft.placed and places:
        click.echo("Got that. A few more answers will help me guess it; an empty line skips them.")


def _reply(draft: Draft, at_terminal: bool) -> Reply:
    match draft.stage:
        case "thing":
            return TypedThing(ask_line("I give up. What is it?"))
        case "question":
            return TypedQuestion(ask_line(f"What question tells {draft.thing} from {draft.rival}?"))
        case "answer":
            return ask_choice(f"For {draft.thing}: {draft.question}", ANSWERS, "y, p, pn or n")
        case "placing":
            choices: dict[str, Reply] = {**ANSWERS, "": False}
            hint = "y, p, ?, pn, n or an empty line"
            return ask_choice(f"For {draft.thing}: {draft.question}", choices, hint)
        case _:
            return _reply_to_suggestion(draft, at_terminal)


def _reply_to_suggestion(draft: Draft, at_terminal: bool) -> Reply:
    prompt = f"Did you mean {draft.suggestion.rstrip('?')}?"
    is_thing = draft.stage == "similar thing"
    if is_thing and draft.matched:
        click.echo(f"I know {draft.matched} as another name of {draft.suggestion}.")
    if not at_terminal:
        return ask_choice(prompt, YES_OR_NO, "y or n")
    while not (typed := ask_line(f"{prompt} (y, n, or type it again)")):
        pass
    return YES_OR_NO.get(typed.casefold(), TypedThing(typed) if is_thing else TypedQuestion(typed))


def show_differences(differences: Iterable[Difference]) -> None:
    for difference in differences:
        click.echo(f"  {difference.question} You said {difference.said.word}; {difference.verdict}.")
