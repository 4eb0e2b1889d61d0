"""Makes every button, menu and form act once when it is pressed or submitted twice at once."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from math import inf

import discord

from bot.chat.kit.routes import Interaction

# A double tap can arrive just after the first tap was answered, before the user's app shows the answer.
REPEAT_SECONDS = 2


@dataclass
class _Latest:
    # The message as the user saw it, the custom id, and what was picked or typed.
    press: object
    repeat_until: float = inf


class RepeatFilter:
    """Remembers each user's latest press. A later repeat is for the service to judge, by a version."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._latest: dict[int, _Latest] = {}

    async def once(self, interaction: Interaction, handle: Callable[[], Awaitable[None]]) -> None:
        """Handle the press, or only acknowledge it if it repeats one that is under way or has just worked."""
        message = interaction.message
        press = (message and (message.id, message.edited_at, message.content), interaction.data)
        before = self._latest.get(interaction.user.id)
        if before and before.press == press and self._clock() < before.repeat_until:
            await interaction.response.defer()
            return
        latest = self._latest[interaction.user.id] = _Latest(press)
        acted = False
        try:
            await handle()
            # Opening a form changes nothing, and a user who closed it by mistake will press again.
            acted = interaction.response.type is not discord.InteractionResponseType.modal
        finally:
            latest.repeat_until = self._clock() + REPEAT_SECONDS if acted else 0

    def moved_on(self, user_id: int) -> None:
        """The user has done something else, so their next press is meant."""
        self._latest.pop(user_id, None)

    def purge(self) -> None:
        now = self._clock()
        self._latest = {user: latest for user, latest in self._latest.items() if now < latest.repeat_until}
