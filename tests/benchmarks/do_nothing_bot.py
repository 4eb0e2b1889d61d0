"""The yardstick for clicks.py: a click commits one row, as safely as Breadbox does, and edits its message."""

import asyncio
import os
import sys

import aiosqlite
import discord


def counter(count):
    view = discord.ui.View(timeout=None).add_item(discord.ui.Button(label="More", custom_id=str(count)))
    view.stop()
    return {"content": f"{count} clicks", "view": view}


def board(count):
    """As large as a board in mid-game, to show what the library alone spends on one."""
    view = discord.ui.View(timeout=None)
    for number, label in enumerate(["More", *"ABCDEF"]):
        view.add_item(discord.ui.Button(label=label, custom_id=f"{count}:{number}", row=number // 3))
    view.stop()
    return {"content": f"{count} clicks\n" + "Is it bigger than a breadbox?\n" * 10, "view": view}


async def serve(message):
    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)
    tree = discord.app_commands.CommandTree(client)
    database = await aiosqlite.connect("clicks.db", isolation_level=None)
    await database.executescript(
        """PRAGMA journal_mode = WAL;
           PRAGMA synchronous = FULL;
           CREATE TABLE clicks (channel INTEGER PRIMARY KEY, count INTEGER);"""
    )

    @tree.command()
    async def count(interaction):
        await interaction.response.send_message(**message(0))

    @client.event
    async def on_interaction(interaction):
        if interaction.type is discord.InteractionType.component:
            clicks = int(interaction.data["custom_id"].partition(":")[0]) + 1
            await database.execute_fetchall(
                "REPLACE INTO clicks VALUES (?, ?)", (interaction.channel_id, clicks)
            )
            await interaction.response.edit_message(**message(clicks))

    await client.login(os.environ["DISCORD_TOKEN"])
    await tree.sync()
    await client.connect()


def main():
    asyncio.run(serve({"counter": counter, "board": board}[sys.argv[1]]))
