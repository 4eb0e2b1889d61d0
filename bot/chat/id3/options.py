"""What the ID3 commands share: choosing a tree, and speaking of options as Discord shows them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from discord import app_commands

from bot.chat.kit.routes import MOST_CHOICES, Interaction, owner_of
from bot.formats.id3.header import OR_NUMBER_THEM
from bot.refusal import Refusal
from bot.services import owners
from bot.services.id3.trees import OWN_TREE, Stored

# Text that is longer goes in a file.
LONGEST_BLOCK = 1900
Names = app_commands.Range[str, 0, 1000]
NAMES = "For a table with no header: its columns, as in Sky, Wind, Play"
# An option of the terminal's, and its value if that is in quotes for the shell.
_OPTION = re.compile(r"--(target|ignore|numeric|categories|names)\b(?: '([^']*)')?")


async def tree_names(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    trees = await interaction.client.app.models.listing(owner_of(interaction))
    names = [tree.name for tree in trees if typed.strip().casefold() in tree.name]
    return [app_commands.Choice(name=name, value=name) for name in names[:MOST_CHOICES]]


async def named_tree(interaction: Interaction, name: str) -> Stored:
    return await interaction.client.app.models.named(owner_of(interaction), name)


async def pressed_tree(interaction: Interaction, digest: str) -> Stored:
    models, person = interaction.client.app.models, person_of(interaction)
    if digest == OWN_TREE:
        return Stored.own(person, await models.tastes.of(person))
    return await models.with_digest(owner_of(interaction), digest)


def person_of(interaction: Interaction) -> str:
    """Whose taste is meant. It is the same in every server."""
    return owners.direct_messages(interaction.user.id)


def in_discord(text: str) -> str:
    """From "use --target Class" to "use target: Class"."""

    def reworded(match: re.Match[str]) -> str:
        if match[2] is not None:
            return f"{match[1]}: {match[2]}"
        return f"{match[1]}:" if match.string.startswith(" ", match.end()) else f"the {match[1]} option"

    return _OPTION.sub(reworded, text.replace(OR_NUMBER_THEM, ""))


@contextmanager
def refusals_in_discord() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(in_discord(str(refusal))) from None
