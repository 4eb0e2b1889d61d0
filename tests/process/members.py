"""Someone in a channel of the stand-in, and the messages that they see."""

import asyncio
import itertools
import time
from dataclasses import dataclass

from discord import AppCommandOptionType as OptionType
from discord import InteractionType

from tests.process import payloads
from tests.process.stand_in import PATIENCE_SECONDS, Exchange, Failed

_ids = itertools.count(10**17)


@dataclass(frozen=True)
class Shown:
    """A message, a form or a list of choices, as it was when the bot sent it."""

    data: dict
    files: dict
    exchange: Exchange

    @property
    def text(self):
        """As seen with embeds turned off."""
        return self.data.get("content") or ""

    @property
    def buttons(self):
        """Custom ids by label."""
        items = (item for row in self.data.get("components", ()) for item in row.get("components", ()))
        return {item["label"]: item["custom_id"] for item in items if "label" in item}

    @property
    def private(self):
        return bool(self.data["flags"] & 64)


async def next_shown(exchange):
    async with asyncio.timeout(PATIENCE_SECONDS):
        shown = await exchange.shown.get()
    if shown is None:
        raise Failed
    return Shown(*shown, exchange)


class Member:
    """A new user, in a new channel unless `beside` another. Each action returns the bot's first answer."""

    def __init__(self, discord, server=0, *, beside=None, moderator=False):
        self.discord = discord
        self.server_id = beside.server_id if beside else payloads.server_id(server)
        self.channel_id = beside.channel_id if beside else next(_ids)
        self.user_id = next(_ids)
        self.moderator = moderator
        # How old the bot finds this member's interactions to be, in seconds.
        self.age = 0
        # Seconds from each action to its answer.
        self.waits = []

    async def slash(self, command, /, **options):
        """A file is a name and its bytes, and a user is a Member."""
        return await self._act(InteractionType.application_command, self._command(command, options))

    async def complete(self, command, /, **typed):
        return await self._act(InteractionType.autocomplete, self._command(command, typed, focused=True))

    async def press(self, message, label):
        assert label in message.buttons, message.text
        return await self.press_id(message, message.buttons[label])

    async def press_id(self, message, custom_id):
        data = {"component_type": 2, "custom_id": custom_id}
        return await self._act(InteractionType.component, data, message=message.data)

    async def vote(self, message, label):
        """Press, and wait only for the acknowledgement: a vote may get no answer of its own."""
        data = {"component_type": 2, "custom_id": message.buttons[label]}
        exchange = await self.deliver(InteractionType.component, data, message=message.data)
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not exchange.acknowledged:
                await asyncio.sleep(0.02)
        return exchange

    async def fill_in(self, message, label, **fields):
        """Press a button that opens a form, and submit it. A list is what was picked in a menu."""
        form = await self.press(message, label)
        if "custom_id" not in form.data:
            return form
        filled = [
            {
                "custom_id": name,
                **({"type": 3, "values": v} if isinstance(v, list) else {"type": 4, "value": v}),
            }
            for name, v in fields.items()
        ]
        data = {
            "custom_id": form.data["custom_id"],
            "components": [{"type": 18, "component": field} for field in filled],
        }
        return await self._act(InteractionType.modal_submit, data, message=message.data)

    def reread(self, message):
        """The message as it stands now."""
        return Shown(self.discord.messages[message.data["id"]], {}, message.exchange)

    async def deliver(self, kind, data, **more):
        who = (self.server_id, self.channel_id, self.user_id, self.moderator)
        return await self.discord.deliver(payloads.interaction(kind, data, *who, self.age) | more)

    async def _act(self, kind, data, **more):
        shown = await next_shown(await self.deliver(kind, data, **more))
        self.waits.append(time.perf_counter() - shown.exchange.began)
        return shown

    def _command(self, command, values, **marks):
        """Only what the bot has registered can be used."""
        data = inner = {}
        registered = {"options": self.discord.commands}
        for word in command.split():
            registered = _option(registered, word)
            inner["options"] = [{"name": word, "type": registered["type"], "options": []}]
            [inner] = inner["options"]
        resolved = {"attachments": {}, "users": {}}
        for name, value in values.items():
            kind = OptionType(_option(registered, name)["type"])
            if kind is OptionType.attachment:
                attachment = self.discord.attach(*value)
                value = attachment["id"]
                resolved["attachments"][value] = attachment
            elif kind is OptionType.user:
                value = str(value.user_id)
                resolved["users"][value] = payloads.user(value)
            inner["options"].append({"name": name, "type": kind.value, "value": value, **marks})
        return {**data["options"][0], "id": "1", "resolved": resolved}


def _option(registered, name):
    return {option["name"]: option for option in registered["options"]}[name]
