"""The starter pack against a player who says only yes or no, and errs as often as people do.

The player knows the pack's things, so these are figures for known things. Picks are by the pack's stars,
each of which doubles a thing's chance, or with --evenly all alike.
"""

import time

import click
import numpy as np

from bot.formats.knowledge.starter.released import read_released
from bot.game.guessing import tuning
from bot.game.play.game import ANYTHING, THEMES
from tests.game.starter import knowledge_of, play, the_real_pack, yes_or_no_answers


def everyday(knowledge, quarters):
    """The things of format 1's pack that are still not famous people, characters, titles or companies."""
    things = {knowledge.things.at(item.name) for item in read_released().things}
    named = [knowledge.questions.at(f"\t{tag}") for tag in ("famous", "title", "company", "group")]
    return np.array(
        [thing for thing in sorted(things) if not np.isin(quarters[thing, named], (2, 3, 4)).any()]
    )


def within(theme, pack, quarters):
    meets = [(quarters[:, question] % 5 >= 3) == yes for question, yes in pack.themes[theme]]
    return np.flatnonzero(np.all(meets, 0))


def by_stars(pack, things, count, rng):
    weights = 2.0 ** np.searchsorted(tuning.POPULARITY_BY_STARS, pack.popularity[things])
    return rng.choice(things, count, p=weights / weights.sum())


def measure(title, knowledge, quarters, things, options, theme=ANYTHING):
    rng = np.random.default_rng(options["seed"])
    count = options["games"]
    picks = rng.choice(things, count) if options["evenly"] else by_stars(knowledge.pack, things, count, rng)
    start = time.process_time()
    games = [
        play(knowledge, at, yes_or_no_answers(quarters[at], rng), theme, keep_going=True) for at in picks
    ]
    move = (time.process_time() - start) / sum(len(game.turns) for game in games)
    turns = [len(game.turns) for game in games if game.won_in_time]
    click.echo(
        f"{title:<28}{len(turns) / len(games):6.1%} won, in {np.mean(turns):.1f} turns; "
        f"{np.mean([game.won for game in games]):.1%} going on; {move * 1000:.2f} ms a move"
    )


@click.command(help=__doc__)
@click.option("--games", default=1000)
@click.option("--seed", default=0)
@click.option("--evenly", is_flag=True)
@click.option("--themes", is_flag=True, help="Also play each theme's things, without the theme and with it.")
def main(themes, **options):
    pack = the_real_pack()
    knowledge, things = knowledge_of(pack), np.arange(len(pack.popularity))
    quarters = pack.quarters(things)
    measure("All things", knowledge, quarters, things, options)
    measure("Format 1's everyday things", knowledge, quarters, everyday(knowledge, quarters), options)
    for theme in THEMES[1:] if themes else ():
        things = within(theme, pack, quarters)
        measure(theme, knowledge, quarters, things, options)
        measure("  with the theme", knowledge, quarters, things, options, theme)


if __name__ == "__main__":
    main()
