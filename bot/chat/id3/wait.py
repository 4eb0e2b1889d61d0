"""/wait."""

from discord import app_commands

from bot.chat.id3.dialogue import WAIT_QUESTIONS, first_screen
from bot.chat.kit.replies import Screen, sends
from bot.chat.kit.routes import Interaction
from bot.resources.examples import RESTAURANT as ATTRIBUTES
from bot.services.id3.trees import RESTAURANT

_CHOICES = {
    name.lower(): [app_commands.Choice(name=value, value=value) for value in values]
    for name, values in ATTRIBUTES.items()
}


@app_commands.command(description="Should I wait for a table? I ask for whatever else I need")
@app_commands.describe(**{name.lower(): question for name, question in WAIT_QUESTIONS.items()})
@app_commands.choices(**_CHOICES)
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
    type: str = "",
    waitestimate: str = "",
) -> Screen:
    values = (alternate, bar, frisat, hungry, patrons, price, raining, reservation, type, waitestimate)
    given = tuple(pair for pair in zip(ATTRIBUTES, values, strict=True) if pair[1])
    return await first_screen(interaction, RESTAURANT, given)
