"""The yardstick for clicks.py: a click commits one row, as safely as Breadbox does, and edits its message."""

import asyncio
import os

import aiosqlite
import discord


def counter(count):
    view = discord.ui.View(timeout=None).add_item(discord.ui.Button(label="More", custom_id=str(count)))
    view.stop()
    return {"content": f"{count} clicks", "view": view}


async def serve():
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
        await interaction.response.send_message(**counter(0))

    @client.event
    async def on_interaction(interaction):
        if interaction.type is discord.InteractionType.component:
            clicks = int(interaction.data["custom_id"]) + 1
            await database.execute_fetchall(
                "REPLACE INTO clicks VALUES (?, ?)", (interaction.channel_id, clicks)
            )
            await interaction.response.edit_message(**counter(clicks))

    await client.login(os.environ["DISCORD_TOKEN"])
    await tree.sync()
    await client.connect()


def main():
    asyncio.run(serve())
