"""`breadbox reverse` and `breadbox questions`."""

from collections.abc import Sequence
from random import Random

import click

from bot.cli.prompts import YES_OR_NO, Quit, ask_choice, ask_line
from bot.cli.session import Session, session
from bot.game.play.game import ANYTHING, THEMES
from bot.game.play.rules import TURNS
from bot.game.reverse.game import Move, ReverseGame
from bot.game.reverse.meanings import Verdict
from bot.game.reverse.turns import OFFERS, Action, Offer, Referee
from bot.refusal import Refusal
from bot.text.validate import MAX_QUESTION
from bot.text.wording import counted

MOST_LISTED = 10
HELP = "Ask a yes-or-no question in your own words. Or type guess and a name, hint, ideas, give up, or quit."
AFTERWARDS: dict[str, bool | None] = {**YES_OR_NO, "d": None, "dispute": None}
VOTES = {word: Verdict.YES if yes else Verdict.NO for word, yes in YES_OR_NO.items()}
VOTES |= dict.fromkeys(["s", "sometimes"], Verdict.SOMETIMES)


@click.command()
@click.option(
    "--theme", type=click.Choice(THEMES, False), default=ANYTHING, help="What kind of thing it will be."
)
@click.option("--seed", type=int, help="The same number gives the same secrets, in the same order.")
def reverse(theme: str, seed: int | None) -> None:
    """It thinks of something, and you ask the questions."""
    random, recent = None if seed is None else Random(seed), list[str]()
    with session(write=False) as s:
        try:
            while True:
                secret = s.run(s.app.secrets.draw(s.owner, theme, recent, random))
                recent.insert(0, secret.ref)
                referee = s.run(s.app.secrets.referee(s.owner))
                click.echo(f"\nI'm thinking of something. You have {TURNS} turns.\n{HELP}")
                game = _played(ReverseGame(secret, theme), referee)
                _reveal(game)
                while (again := ask_choice("Play again?", AFTERWARDS, "y, n or dispute")) is None:
                    _dispute(game, referee.disputable(game))
                if not again:
                    break
        except Quit:
            click.echo("\nBye.")


@click.command()
@click.argument("text", nargs=-1, required=True)
def questions(text: tuple[str, ...]) -> None:
    """List the questions that TEXT could mean in the reverse game, best first."""
    if len(typed := " ".join(text)) > MAX_QUESTION:
        raise Refusal(f"That is too long: the most is {MAX_QUESTION} characters.")
    with session(write=False) as s:
        nearest = s.run(s.app.secrets.questions(s.owner)).nearest(typed, MOST_LISTED)
    for meaning in nearest:
        click.echo(meaning.text)
    if not nearest:
        click.echo("No question is like that.", err=True)


def _played(game: ReverseGame, referee: Referee) -> ReverseGame:
    offers: Sequence[Offer] = ()
    while not game.is_over:
        last = " Make your last guess." if game.must_guess else ""
        typed = ask_line(f"Turn {game.turns + 1} of {TURNS}.{last}")
        if (word := typed.casefold().rstrip(".!")) in ("give up", "i give up"):
            break
        if word in ("", "?", "help"):
            click.echo(HELP)
        elif word == "ideas":
            offers = referee.suggestions(game, OFFERS)
            _list(offers, "Type a number to ask one of these:", "I have none left. Try a guess or a hint.")
        else:
            try:
                outcome = referee.take(game, _action(typed, offers))
            except Refusal as refusal:
                click.echo(refusal)
                continue
            game, offers = outcome.game, outcome.offers
            if outcome.move:
                is_free = outcome.is_repeat or outcome.move.is_free
                click.echo(_told(outcome.move) + (" That cost no turn." if is_free else ""))
            else:
                none = "I have no question like that. That cost no turn."
                _list(offers, "That cost no turn. Type a number if you meant one of these:", none)
    return game


def _action(typed: str, offers: Sequence[Offer]) -> Action:
    numbered = {str(number): offer.action for number, offer in enumerate(offers, 1)}
    verb, _, rest = typed.partition(" ")
    if verb.casefold().rstrip(":") == "guess" and rest:
        return Action("guess", rest)
    return Action("hint") if typed.casefold() == "hint" else numbered.get(typed, Action("ask", typed))


def _list(offers: Sequence[Offer], heading: str, if_none: str) -> None:
    click.echo(heading if offers else if_none)
    for number, offer in enumerate(offers, 1):
        click.echo(f"  {number}. {offer.label}")


def _told(move: Move) -> str:
    asked = {"question": "{}", "hint": "Hint: {}", "guess": "Is it {}?"}[move.kind].format(move.text)
    stop = "" if move.reply.endswith("!") else "."
    return f"{asked} {click.style(move.reply + stop, bold=True)}" if move.reply else asked


def _reveal(game: ReverseGame) -> None:
    thing, own = game.secret.thing, game.secret.own_turns
    if game.is_solved:
        click.echo(f"You got it in {counted(game.turns, 'turn')}!")
    click.echo(f"It was {thing.name}{f', {thing.about}' if thing.about else ''}. {thing.emoji}".strip())
    click.echo(f"I would have needed {counted(own, 'turn')}." if own else "I would not have got it myself.")
    click.echo("If one of my answers was wrong, type dispute.")


def _dispute(game: ReverseGame, positions: Sequence[int]) -> None:
    numbered = {str(number): position for number, position in enumerate(positions, 1)}
    for number, position in numbered.items():
        click.echo(f"  {number}. {_told(game.moves[position])}")
    if not numbered:
        click.echo("I gave no answer that could be corrected.")
    elif (position := ask_choice("Which was wrong? (0 for none)", numbered | {"0": -1}, "its number")) >= 0:
        verdict = ask_choice(game.moves[position].text, VOTES, "y, n or sometimes")
        try:
            # Only this needs to write, so a game works beside the running bot.
            with session(write=True) as s:
                _count(s, game, position, verdict)
        except Refusal as refusal:
            click.echo(refusal)


def _count(s: Session, game: ReverseGame, position: int, verdict: Verdict) -> None:
    s.run(s.app.secrets.dispute(s.owner, None, game, position, verdict, private=False))
    click.echo("Thanks. That counts as your vote.")
