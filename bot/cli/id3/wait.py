"""`breadbox wait`."""

import sys
from pathlib import Path

import click

from bot.cli.files import write_file
from bot.cli.id3.dialogue import FLIP, VALUES, Conversation, prompt
from bot.cli.id3.options import OUTPUT, format_for, say, stored_trees
from bot.formats.id3.model_file import read_model
from bot.formats.id3.restaurant import described, learned_from, scenario_told
from bot.formats.id3.values import key_of
from bot.id3.taste.own_tree import learn_taste
from bot.id3.taste.scenarios import LEAVE, WAIT, Opinion, Scenario, values_in
from bot.refusal import Refusal
from bot.services import owners
from bot.services.id3 import jobs
from bot.services.id3.dialogue import facts_from, pairs
from bot.services.id3.tastes import QUIZ_LENGTH, Taste, next_in_quiz
from bot.services.id3.trees import Stored
from bot.text.wording import counted
from bot.text.yes_no import NO, YES

_LABELS = dict.fromkeys(("wait", "w", *YES), WAIT) | dict.fromkeys(("leave", "l", *NO), LEAVE)


@click.command()
@VALUES
@FLIP
@click.option(
    "--i-would", type=click.Choice(["wait", "leave"], False), help="Teach your own tree this scenario."
)
@click.option("--quiz", is_flag=True, help=f"Teach your own tree with {QUIZ_LENGTH} scenarios.")
@click.option(
    "--tree", type=OUTPUT, is_flag=False, flag_value="-", help="Show your own tree, or draw it in FILE.png."
)
@click.option("--use", type=click.Choice(["book", "mine"], False), help="Which tree answers from now on.")
@click.option("--undo", is_flag=True, help="Take back your latest answer.")
@click.option("--erase", is_flag=True, help="Erase your answers and your own tree.")
def wait(
    values: tuple[str, ...],
    flip: bool,
    i_would: str | None,
    quiz: bool,
    tree: Path | None,
    use: str | None,
    undo: bool,
    erase: bool,
) -> None:
    """Should I wait for a table? It asks for whatever else it needs, and can learn your taste.

    \b
    breadbox wait Patrons=Full Hungry=Yes Type=Thai
    breadbox wait patrons=full minutes=45 --i-would leave
    breadbox wait --quiz
    """
    on_taste = sum(map(bool, (quiz, tree, use, undo, erase)))
    if on_taste + bool(values or flip or i_would) > 1:
        raise Refusal(
            "Give one of --quiz, --tree, --use, --undo and --erase at a time, and no values with it."
        )
    if (on_taste or i_would) and click.get_current_context().meta.get("server"):
        raise Refusal("A taste is a person's and not a server's, so leave out --server.")
    if quiz:
        _quiz()
    elif tree:
        with stored_trees(write=False) as (trees, person, run):
            stored = Stored.own(person, run(trees.tastes.of(person)))
            write_file(tree, jobs.show(run(trees.read(stored)), stored.name, jobs.View(format_for(tree))))
    elif on_taste:
        _change(use, undo)
    elif i_would and values:
        books, _ = learn_taste(())
        _teach(
            scenario_told(facts_from(books, pairs(values), waiting=True)[0], books.attributes),
            _LABELS[i_would],
        )
    else:
        _consult(values, flip, i_would)


def _consult(values: tuple[str, ...], flip: bool, i_would: str | None) -> None:
    with stored_trees(write=False) as (trees, owner, run):
        stored = run(trees.for_waiting(owner, owner))
        talk = Conversation(read_model(run(trees.read(stored))), pairs(values), flip, stored.waiting)
    scenario = talk.conclude().scenario
    # A script, or someone who gave all of the values, expects it to end at the verdict.
    while not i_would and talk.has_asked and sys.stdin.isatty() and owner == owners.TERMINAL:
        typed = key_of(prompt("\nWould you wait? (y or n to teach me, back, or Enter to end)") or "")
        if typed == "back":
            talk.back()
            scenario = talk.conclude().scenario
        elif typed in _LABELS:
            i_would = typed
        elif typed in ("", "quit"):
            return
    if i_would:
        _teach(scenario, _LABELS[i_would])


def _teach(scenario: Scenario | None, label: int) -> None:
    if not scenario or not values_in(scenario):
        raise Refusal("To learn from that, I need some of the book's ten attributes, and no others.")
    with stored_trees(write=True) as (trees, person, run):
        taste = run(trees.tastes.add(person, Opinion(scenario, label)))
    click.echo(f"Noted: you would {'wait' if label == WAIT else 'leave'}. {_status(taste)}")


def _quiz() -> None:
    with stored_trees(write=True) as (trees, person, run):
        taste, turn = run(trees.tastes.of(person)), 1
        while turn <= QUIZ_LENGTH:
            scenario = run(next_in_quiz(taste))
            say([f"Scenario {turn} of {QUIZ_LENGTH}", *(f"  {line}" for line in described(scenario))])
            typed = prompt("Would you wait? (y, n, back or quit)")
            if typed is None or (typed := key_of(typed)) == "quit":
                break
            if typed == "back" and turn > 1:
                taste, turn = run(trees.tastes.undo(person)), turn - 1
            elif typed in _LABELS:
                taste, turn = run(trees.tastes.add(person, Opinion(scenario, _LABELS[typed]))), turn + 1
    click.echo(_status(taste))


def _change(use: str | None, undo: bool) -> None:
    with stored_trees(write=True) as (trees, person, run):
        taste = run(trees.tastes.of(person))
        if use == "mine":
            Stored.own(person, taste)
        if use:
            run(trees.tastes.use(person, use == "mine"))
        elif undo:
            run(trees.tastes.undo(person))
        else:
            question = f"Erase your {counted(len(taste.opinions), 'answer')} and your tree?"
            if taste.opinions and sys.stdin.isatty():
                click.confirm(question, abort=True)
            run(trees.tastes.erase(person))
        click.echo(_status(run(trees.tastes.of(person))))


def _status(taste: Taste) -> str:
    if not taste.opinions:
        return "You have no tree of your own. --quiz starts one."
    if not taste.in_use:
        return "Your own tree is set aside. --use mine brings it back."
    source = learned_from(len(taste.opinions))
    more = "--tree shows it, and --use book goes back to the book's."
    return f"I now answer from your own tree, {source}.\n{more}"
