"""Review the starter pack: read it by column or by row, find things too alike, and watch a game."""

import click
import numpy as np

from bot.game.knowledge.pack import NOT_APPLICABLE
from bot.game.play.answers import Answer
from tests.game.starter import knowledge_of, own_answers, play, the_real_pack, told, too_alike

PACK = the_real_pack()
KNOWLEDGE = knowledge_of(PACK)
NAMES = [thing.name for thing in PACK.things.items]
TAGS = [question.starter for question in PACK.questions.items]
QUARTERS = PACK.quarters(np.arange(len(NAMES)))


def find(name):
    if (thing := KNOWLEDGE.things.find(name)) < 0:
        raise click.ClickException(f"The pack has no thing called {name}.")
    return thing


def show(title, quarters, labels, least):
    click.echo(title)
    for answer in reversed(range(least, NOT_APPLICABLE)):
        if (found := np.flatnonzero(quarters == answer)).size:
            click.echo(f"  {Answer(answer / 4).word}: {', '.join(labels[at] for at in found)}")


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
        show(PACK.questions.items[TAGS.index(tag)].name, QUARTERS[:, TAGS.index(tag)], NAMES, 1)


@main.command()
@click.argument("names", nargs=-1, required=True)
def thing(names):
    """Each thing's answers to the questions that apply to it."""
    for at in map(find, names):
        show(NAMES[at], QUARTERS[at], TAGS, 0)


@main.command()
def alike():
    """Pairs of things that no question clearly tells apart."""
    for one, other in too_alike(QUARTERS):
        click.echo(f"{NAMES[one]} / {NAMES[other]}")


@main.command()
@click.argument("names", nargs=-1, required=True)
def game(names):
    """The game for each thing, by the pack's own answers."""
    for at in map(find, names):
        click.echo(f"{NAMES[at]}: {told(play(KNOWLEDGE, at, own_answers(QUARTERS[at])))}")


if __name__ == "__main__":
    main()
