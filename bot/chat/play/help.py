"""/20q help."""

from discord import ButtonStyle, app_commands

from bot.chat.kit.replies import Screen, send
from bot.chat.kit.routes import Interaction, button
from bot.chat.moderation.review import with_reminder
from bot.chat.play.forget_me import host_details
from bot.game.play.rules import GUESSES, TURNS
from bot.services.play.state import Mode

HELP = f"""\
### Twenty Questions
Think of anything, and I'll try to guess it within {TURNS} turns and {GUESSES} guesses.

**Playing**
Answer as best you can: a slip or two won't lose me. **Back** takes an answer back.
If I give up, press **Teach me**, and I'll know it next time.

**Commands**
`/20q play` starts a game, one to a channel. With `anyone`, everybody can answer.
`/20q stop` ends it.
`/20q stats` shows the score and the leaderboards.
`/20q forget-me` removes your user id from all that I keep.
`/wait` says whether to wait for a table.
`/id3` shows and uses this server's decision trees.
`/20q-mod` is for moderators."""


@app_commands.command(name="help", description="How to play")
async def help_(interaction: Interaction) -> None:
    text = "\n".join([HELP, *host_details(interaction.client.app.config)])
    screen = Screen(text, rows=[[button("Play", "again", Mode.SOLO, style=ButtonStyle.primary)]])
    await send(interaction, with_reminder(interaction, screen))
