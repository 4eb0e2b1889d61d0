"""`breadbox play`."""

from typing import Literal

import click

from bot.cli.lesson import show_differences, take_lesson
from bot.cli.prompts import ANSWERS, YES_OR_NO, Quit, ask_choice, ask_line
from bot.cli.session import Session, session
from bot.game.knowledge.knowledge import Knowledge
from bot.game.play.answers import Answer
from bot.game.play.game import ANYTHING, THEMES, Game, Turn
from bot.game.play.rules import LONGER, TURNS
from bot.services.play.remarks import remark
from bot.text.wording import counted

Reply = Answer | Literal["back", "close"]
TO_A_QUESTION: dict[str, Reply] = {**ANSWERS, "b": "back", "back": "back"}
TO_A_GUESS: dict[str, Reply] = {word: TO_A_QUESTION[word] for word in (*YES_OR_NO, "b", "back")}
TO_A_GUESS |= {"c": "close", "close": "close"}
# A small tree regrows within the pause between games. A large one carries on behind the next.
PAUSE_SECONDS = 0.5


@click.command()
@click.option(
    "--theme", type=click.Choice(THEMES, False), default=ANYTHING, help="What kind of thing it will be."
)
@click.option(
    "--keep-going",
    is_flag=True,
    help=f"If it loses, let it go on to {LONGER.turns} turns and {LONGER.guesses} guesses.",
)
@click.option("--no-learn", is_flag=True, help="Add nothing to what it knows. Works while the bot runs.")
def play(theme: str, keep_going: bool, no_learn: bool) -> None:
    """Play Twenty Questions, and teach it when it loses."""
    with session(write=not no_learn) as s:
        click.echo(f"Think of anything, and I'll try to guess it in {TURNS} turns.")
        click.echo("Answer y, p (probably), ? (don't know), pn (probably not) or n. Or type back, or quit.")
        click.echo("If a guess is wrong but close, answer c.")
        try:
            while True:
                _game(s, theme, keep_going=keep_going, learn=not no_learn)
                if not ask_choice("Play again?", YES_OR_NO, "y or n"):
                    break
                s.run(s.app.store.regrown(PAUSE_SECONDS))
        except Quit:
            click.echo("\nBye.")
        s.run(s.app.store.regrown())


def _game(s: Session, theme: str, *, keep_going: bool, learn: bool) -> None:
    knowledge = s.run(s.app.store.knowledge(s.owner))
    click.echo()
    game = _played(Game.begin(knowledge, theme), knowledge)
    if keep_going and not game.won and (longer := game.kept_going(knowledge)).pending:
        click.echo("You win! I'll keep going anyway.")
        game = _played(longer, knowledge)
    if game.won:
        win = s.run(s.app.teaching.win(s.owner, game))
        if learn:
            s.run(s.app.teaching.record_win(s.owner, None, win))
        click.echo(f"Got it in {counted(len(game.turns), 'question')}!")
        click.echo(remark(game))
        show_differences(win.differences)
        return
    click.echo(remark(game))
    if learn:
        take_lesson(s, game, always_place=keep_going or theme != ANYTHING)
    else:
        ask_line("I give up. What is it?")
        click.echo("Well played. (Learning is off.)")


def _played(game: Game, knowledge: Knowledge) -> Game:
    while turn := game.pending:
        reply = _reply(turn, len(game.turns))
        if reply == "back":
            game = game.back()
        elif reply == "close":
            game = game.answered(knowledge, Answer.NO, close=True)
        else:
            game = game.answered(knowledge, reply)
    return game


def _reply(turn: Turn, number: int) -> Reply:
    if turn.is_guess:
        click.secho(f"({turn.sure:.0%} sure) {turn.about}".strip(), dim=True)
        return ask_choice(f"Guess {number}: {turn.prompt}", TO_A_GUESS, "y, n, c (close), back or quit")
    if turn.sure >= 0.1:
        click.secho(f"({turn.sure:.0%} sure of my best idea)", dim=True)
    return ask_choice(f"Question {number}: {turn.prompt}", TO_A_QUESTION, "y, p, ?, pn, n, back or quit")
