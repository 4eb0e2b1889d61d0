"""`breadbox reverse` and `breadbox questions`."""

import re
from collections.abc import Sequence
from random import Random

import click

from bot.cli.prompts import YES_OR_NO, Quit, ask_choice, ask_line
from bot.cli.session import Session, session
from bot.game.play.game import ANYTHING, THEMES
from bot.game.play.rules import TURNS
from bot.game.reverse.game import Move, ReverseGame
from bot.game.reverse.meanings import Verdict
from bot.game.reverse.remarks import gives_up
from bot.game.reverse.turns import OFFERS, Action, Offer, Outcome, Referee
from bot.refusal import Refusal
from bot.text.validate import MAX_QUESTION
from bot.text.wording import counted
from bot.text.yes_no import NO, YES

MOST_LISTED = 10
HELP = "Ask a yes-or-no question in your own words. Or type guess and a name, hint, ideas, give up, or quit."
AFTERWARDS: dict[str, bool | None] = {**YES_OR_NO, "ok": True, "sure": True, "d": None, "dispute": None}
VOTES = {word: Verdict.YES if yes else Verdict.NO for word, yes in YES_OR_NO.items()}
VOTES |= dict.fromkeys(["s", "sometimes"], Verdict.SOMETIMES)
IDEAS = ("ideas", "idea", "suggest", "suggestions")
# A longer number may be a name, such as 1984.
_CHOICE = re.compile(r"#?(\d\d?)[.)]?")
_GUESS = re.compile(r"guess(?:[: ]+(.*))?", re.IGNORECASE)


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
                within = "" if theme == ANYTHING else f" ({theme})"
                click.echo(f"\nI'm thinking of something{within}. You have {TURNS} turns.\n{HELP}")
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
    # A number picks from the latest list until another is shown, so several ideas can be asked in a row.
    listed: Sequence[Offer] = ()
    # The one offer that the last reply made, which a yes accepts.
    proposed: Offer | None = None
    while not game.is_over:
        last = " Make your last guess." if game.must_guess else ""
        typed = ask_line(f"Turn {game.turns + 1} of {TURNS}.{last}")
        word, offer, proposed = typed.casefold().rstrip(".!?"), proposed, None
        if gives_up(typed):
            break
        if word in ("", "help") or (offer and word in NO):
            click.echo(HELP)
        elif word in IDEAS:
            ideas = referee.suggestions(game, OFFERS)
            click.echo("Type a number to ask one of these:" if ideas else "I have none left. Try a guess.")
            _list(ideas)
            listed = ideas or listed
        else:
            try:
                action = offer.action if offer and word in (*YES, "1") else _action(typed, listed)
                outcome = referee.take(game, action)
            except Refusal as refusal:
                click.echo(refusal)
                continue
            click.echo(_reply(outcome))
            game = outcome.game
            if len(outcome.offers) == 1:
                listed, [proposed] = (), outcome.offers
            elif outcome.offers:
                _list(listed := outcome.offers)
    return game


def _action(typed: str, listed: Sequence[Offer]) -> Action:
    if found := _CHOICE.fullmatch(typed):
        if not listed:
            raise Refusal("There is no list to choose from. Type ideas for one, or guess and a name.")
        if not 1 <= (number := int(found[1])) <= len(listed):
            raise Refusal(f"The last list has {counted(len(listed), 'question')}, so {number} is not on it.")
        return listed[number - 1].action
    if found := _GUESS.fullmatch(typed):
        return Action("guess", found[1] or ask_line("What is your guess?"))
    return Action("ask", typed)


def _reply(outcome: Outcome) -> str:
    if move := outcome.move:
        if outcome.is_repeat:
            return f"{_told(move)} That was a repeat, so it cost no turn."
        return _told(move) + (" That cost no turn." if move.is_free else "")
    match outcome.offers:
        case []:
            return "I can't answer that, so it cost no turn. Try another question, or type ideas."
        case [offer]:
            return f"That cost no turn. Type y to ask the nearest that I can answer: {offer.label}"
    return "That cost no turn. Type a number to ask one of the nearest that I can answer:"


def _list(offers: Sequence[Offer]) -> None:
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
