"""Users' names. A mention shows as a bare number on a phone that has not seen that user lately."""

import asyncio
from collections.abc import Iterable

import discord

from bot.chat.kit.escape import escape


class UserNames:
    """Held in memory only, until the next `clear`."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._names: dict[int, str] = {}

    async def names(self, user_ids: Iterable[int | None]) -> dict[int, str]:
        """Escaped. A user whom Discord does not name is left out."""
        wanted = {user_id for user_id in user_ids if user_id}
        fetching = map(self._client.fetch_user, wanted - self._names.keys())
        for user in await asyncio.gather(*fetching, return_exceptions=True):
            if isinstance(user, discord.User):
                self._names[user.id] = escape(user.display_name)
        return {user_id: self._names[user_id] for user_id in wanted & self._names.keys()}

    def clear(self) -> None:
        self._names.clear()
