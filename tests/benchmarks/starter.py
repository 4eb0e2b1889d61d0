"""Review the starter pack: read it by column or by row, find things too alike, and play it against itself."""

import random
from collections import Counter

import click
import numpy as np

from bot.formats.knowledge.starter import read_starter
from bot.game.guessing import tuning
from bot.game.guessing.model import AnswerModel
from bot.game.play.answers import Answer, Asked, Missed
from bot.game.play.rules import Ask, next_move
from bot.game.tree.grow import grow
from bot.text.keys import thing_key

PACK = read_starter()
NAMES = [thing.name for thing in PACK.things]
TAGS = [question.starter for question in PACK.questions]
YES = PACK.cells.yes.reshape(len(NAMES), len(TAGS))


def find(name):
    for at, thing in enumerate(PACK.things):
        if thing_key(name) in map(thing_key, (thing.name, *thing.other_names)):
            return at
    raise click.ClickException(f"The pack has no thing called {name}.")


def show(title, shares, labels):
    click.echo(title)
    for answer in Answer:
        if answer is not Answer.NO and (found := np.flatnonzero(shares == answer.value)).size:
            click.echo(f"  {answer.word}: {', '.join(labels[at] for at in found)}")


@click.group(help=__doc__)
def main():
    pass


@main.command()
@click.argument("tags", nargs=-1, required=True)
def question(tags):
    """Who does not say no to each question."""
    for tag in tags:
        if tag not in TAGS:
            raise click.ClickException(f"The pack has no question tagged {tag}.")
        show(PACK.questions[TAGS.index(tag)].name, YES[:, TAGS.index(tag)], NAMES)


@main.command()
@click.argument("names", nargs=-1, required=True)
def thing(names):
    """Each thing's answers, other than no."""
    for at in map(find, names):
        show(NAMES[at], YES[at], TAGS)


@main.command()
@click.option("--under", default=2, help="List pairs with fewer clear differences than this.")
def alike(under):
    """Pairs of things that too few questions tell apart, with those questions."""
    for one in range(len(NAMES)):
        clear = np.abs(YES[:one] - YES[one]) >= 0.75
        for other in np.flatnonzero(clear.sum(axis=1) < under):
            tags = " ".join(TAGS[at] for at in np.flatnonzero(clear[other]))
            click.echo(f"{NAMES[other]} / {NAMES[one]}: {tags}")


def game(model, tree, secret, flip, rng):
    """The transcript, and whether the next move is the winning guess."""
    transcript = []
    while move := next_move(model, tree, transcript):
        if isinstance(move, Ask):
            answer = Answer(float(YES[secret, move.question]))
            transcript.append(Asked(move.question, answer.opposite if rng.random() < flip else answer))
        elif move.thing == secret:
            return transcript, True
        else:
            transcript.append(Missed(move.thing))
    return transcript, False


def told(step):
    if isinstance(step, Asked):
        return f"{TAGS[step.question]} {step.answer.word}"
    return f"not {NAMES[step.thing]}"


@main.command()
@click.argument("names", nargs=-1)
@click.option("--flip", default=0.0, help="The share of answers that are turned round.")
@click.option("--seed", default=0)
@click.option("--lost", is_flag=True, help="Print the games that were lost.")
def play(names, flip, seed, lost):
    """Play for every thing by the pack's own answers, or print the games for the things named."""
    cells = PACK.cells
    weighed = type(cells)(
        cells.thing, cells.question, cells.yes * tuning.STARTER_WEIGHT, cells.no * tuning.STARTER_WEIGHT
    )
    model = AnswerModel.fit(weighed, PACK.popularity, np.ones(len(TAGS), bool))
    tree, rng = grow(model), random.Random(seed)
    secrets = [find(name) for name in names] or range(len(NAMES))
    wins, turns, asked = [], [], Counter()
    for secret in secrets:
        transcript, won = game(model, tree, secret, flip, rng)
        wins.append(won)
        turns.append(len(transcript) + won)
        asked.update(TAGS[step.question] for step in transcript if isinstance(step, Asked))
        if names or (lost and not won):
            click.echo(f"{NAMES[secret]}, {'won' if won else 'lost'}: {', '.join(map(told, transcript))}")
    by_popularity = np.average(wins, weights=PACK.popularity[secrets])
    click.echo(f"Won {sum(wins)} of {len(wins)} ({np.mean(wins):.1%}; {by_popularity:.1%} by popularity)")
    click.echo(f"Turns: {np.mean(turns):.1f} on average")
    click.echo(f"Asked most: {', '.join(tag for tag, _ in asked.most_common(60))}")


if __name__ == "__main__":
    main()
