"""All that Breadbox takes from discord.py's private parts. Each spares work that every click would pay for.

pyproject.toml holds the library to one minor version, and tests/chat/test_discord_internals.py fails if
an upgrade breaks any of this.
"""

from contextlib import suppress
from typing import Any

import discord
from discord.http import MultipartParameters, Route
from discord.webhook.async_ import AsyncWebhookAdapter, async_context


class PlainView(discord.ui.View):
    """Components that are already in Discord's form. The library sends them, and keeps nothing of them."""

    timeout = None

    def __init__(self, components: list[dict[str, Any]]) -> None:
        # The base class would only set up what is needed to wait for presses.
        self._components = components

    def to_components(self) -> list[dict[str, Any]]:
        return self._components

    def is_finished(self) -> bool:
        return True

    def is_dispatchable(self) -> bool:
        return False

    def has_components_v2(self) -> bool:
        return False


class _Adapter(AsyncWebhookAdapter):
    async def create_interaction_response(
        self, interaction_id: int, token: str, *, params: MultipartParameters, **connection: Any
    ) -> Any:
        """The library always adds `with_response`, so that Discord sends the whole message back.

        That is needed to learn a new message's id, but not for a message that was only edited.
        """
        if (
            not params.payload
            or params.payload["type"] != discord.InteractionResponseType.message_update.value
        ):
            return await super().create_interaction_response(
                interaction_id, token, params=params, **connection
            )
        path = "/interactions/{webhook_id}/{webhook_token}/callback"
        route = Route("POST", path, webhook_id=interaction_id, webhook_token=token)
        await self.request(route, payload=params.payload, **connection)
        return {"interaction": {"id": interaction_id}}


def skip_unused_parsing(client: discord.Client) -> None:
    """Call it in the task that will connect. Then `interaction.message.components` is always empty, and
    `interaction.response.edit_message` does not return the message.
    """
    async_context.set(_Adapter())  # type: ignore[no-untyped-call]
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def parse_without_components(interaction: dict[str, Any]) -> None:
        if message := interaction.get("message"):
            message["components"] = []
        parse(interaction)

    parsers["INTERACTION_CREATE"] = parse_without_components


def release(interaction: discord.Interaction[Any]) -> None:
    """Let an interaction that has been answered be freed at once.

    It and its response refer to each other, so both would wait for the garbage collector, whose pauses then
    take a twelfth of a busy bot's time.
    """
    with suppress(AttributeError):
        del interaction._cs_response  # type: ignore[attr-defined]
