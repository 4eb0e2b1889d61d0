"""/wait."""

from collections.abc import Iterable

from discord import app_commands

from bot.chat.id3.dialogue import dialogue_screen
from bot.chat.id3.options import person_of
from bot.chat.kit.replies import Screen, sends
from bot.chat.kit.routes import Interaction, owner_of
from bot.formats.id3.restaurant import QUESTIONS, books_value
from bot.resources.examples import RESTAURANT
from bot.services.id3.dialogue import DialogueMove

Words = app_commands.Range[str, 0, 50]
# These two take any cuisine, and any number of minutes.
_TYPED = ("Type", "WaitEstimate")


def _choices(values: Iterable[str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=value, value=value) for value in values]


def _suggestions(name: str, typed: str) -> list[app_commands.Choice[str]]:
    """The book's values that start so. Typed minutes come before them, since Enter takes the first."""
    typed = typed.strip()[:50]
    values = [value for value in RESTAURANT[name] if value.casefold().startswith(typed.casefold())]
    meant = books_value(name, typed)
    is_own = meant not in (None, "?") and typed not in values and not (values and name == "Type")
    return _choices([typed, *values] if is_own else values)


async def _cuisines(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return _suggestions("Type", typed)


async def _minutes(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return _suggestions("WaitEstimate", typed)


@app_commands.command(description="Should I wait for a table? I ask for whatever else I need")
@app_commands.describe(**{name.lower(): question for name, question in QUESTIONS.items()})
@app_commands.choices(
    **{name.lower(): _choices(RESTAURANT[name]) for name in RESTAURANT if name not in _TYPED}
)
@app_commands.autocomplete(type=_cuisines, waitestimate=_minutes)
@sends()
async def wait(
    interaction: Interaction,
    alternate: str = "",
    bar: str = "",
    frisat: str = "",
    hungry: str = "",
    patrons: str = "",
    price: str = "",
    raining: str = "",
    reservation: str = "",
    type: Words = "",
    waitestimate: Words = "",
) -> Screen:
    values = (alternate, bar, frisat, hungry, patrons, price, raining, reservation, type, waitestimate)
    given = tuple(pair for pair in zip(RESTAURANT, values, strict=True) if pair[1])
    return await wait_screen(interaction, given)


async def wait_screen(interaction: Interaction, given: tuple[tuple[str, str], ...] = ()) -> Screen:
    stored = await interaction.client.app.models.for_waiting(owner_of(interaction), person_of(interaction))
    return await dialogue_screen(interaction, stored, DialogueMove(given=given))
