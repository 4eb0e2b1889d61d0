"""`breadbox play`. Each prompt is one line followed by "> ", so that a program can play through pipes."""

import sys
from collections.abc import Iterable, Mapping
from typing import TypeVar

import click

from bot.cli.session import Session, session
from bot.game.play.answers import Answer
from bot.game.play.game import Game, Turn
from bot.game.play.lesson_changes import Difference
from bot.game.play.lesson_dialogue import Draft, Reply, TypedQuestion, TypedThing
from bot.game.play.rules import TURNS
from bot.text import yes_no
from bot.text.wording import counted

T = TypeVar("T")

YES_OR_NO = dict.fromkeys(yes_no.YES, True) | dict.fromkeys(yes_no.NO, False)
ANSWERS = {word: Answer(share) for word, share in yes_no.SHARE_OF_YES.items()}
ANSWERS |= dict.fromkeys(yes_no.DONT_KNOW, Answer.MAYBE)
BACK = {"b": None, "back": None}
QUIT = {"q", "quit", "exit"}
# A small tree regrows within the pause between games. A large one carries on behind the next.
PAUSE_SECONDS = 0.5


class Quit(Exception):
    pass


@click.command()
@click.option("--no-learn", is_flag=True, help="Add nothing to what it knows. Works while the bot runs.")
def play(no_learn: bool) -> None:
    """Play Twenty Questions, and teach it when it loses."""
    with session(write=not no_learn) as s:
        click.echo(f"Think of anything, and I'll try to guess it in {TURNS} turns.")
        click.echo("Answer y, p (probably), ? (don't know), pn (probably not) or n. Or type back, or quit.")
        try:
            while True:
                _game(s, learn=not no_learn)
                if not _choice("Play again?", YES_OR_NO, "y or n"):
                    break
                s.run(s.app.store.regrown(PAUSE_SECONDS))
        except Quit:
            click.echo("\nBye.")
        s.run(s.app.store.regrown())


def _game(s: Session, *, learn: bool) -> None:
    knowledge = s.run(s.app.store.knowledge(s.owner))
    game = Game.begin(knowledge)
    click.echo()
    while turn := game.pending:
        answer = _answer(turn, len(game.turns))
        game = game.back() if answer is None else game.answered(knowledge, answer)
    if game.won:
        win = s.run(s.app.teaching.win(s.owner, game))
        if learn:
            s.run(s.app.teaching.record_win(s.owner, None, win))
        click.echo(f"Got it in {counted(len(game.turns), 'question')}!")
        _show(win.differences)
    elif learn:
        _lesson(s, game)
    else:
        _line("I give up. What is it?")
        click.echo("Well played. (Learning is off.)")


def _answer(turn: Turn, number: int) -> Answer | None:
    if not turn.is_guess:
        if turn.sure >= 0.1:
            click.secho(f"({turn.sure:.0%} sure of my best idea)", dim=True)
        return _choice(
            f"Question {number}: {turn.prompt}", {**ANSWERS, **BACK}, "y, p, ?, pn, n, back or quit"
        )
    click.secho(f"({turn.sure:.0%} sure)", dim=True)
    right = _choice(f"Guess {number}: {turn.prompt}", {**YES_OR_NO, **BACK}, "y, n, back or quit")
    return None if right is None else Answer(float(right))


def _lesson(s: Session, game: Game) -> None:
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
            _show(draft.differences)
    click.echo(
        "Thanks! A moderator will look at that first."
        if draft.held
        else f"Thanks! I'll remember {draft.thing}."
    )


def _reply(draft: Draft) -> Reply:
    match draft.stage:
        case "thing":
            return TypedThing(_line("I give up. What is it?"))
        case "question":
            return TypedQuestion(_line(f"What question tells {draft.thing} from {draft.rival}?"))
        case "answer":
            return _choice(f"For {draft.thing}: {draft.question}", ANSWERS, "y, p, pn or n")
        case _:
            return _choice(f"Did you mean {draft.suggestion.rstrip('?')}?", YES_OR_NO, "y or n")


def _show(differences: Iterable[Difference]) -> None:
    for question, said, most_say in differences:
        click.echo(f"  {question} You said {said.word}; most say {most_say.word}.")


def _choice(prompt: str, choices: Mapping[str, T], hint: str) -> T:
    while (typed := _line(prompt).casefold().replace("’", "'").rstrip(".!")) not in choices:
        click.echo(f"Please type {hint}.")
    return choices[typed]


def _line(prompt: str) -> str:
    click.echo(f"{click.style(prompt, bold=True)}\n> ", nl=False)
    line = sys.stdin.readline()
    if not line or line.strip().casefold() in QUIT:
        raise Quit
    if not sys.stdin.isatty():
        # Nobody pressed Enter, so the next prompt would share this one's line.
        click.echo()
    return line.strip()
