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
**I guess** · `/20q play`
Think of anything. I get {TURNS} turns and {GUESSES} guesses, and a slip or two won't lose me. \
If I give up, teach me, or let me keep going.
-# Add `anyone` to let all answer, or `vote` to answer together.

**You guess** · `/20q reverse`
I think of something, and the channel asks in its own words, with the buttons or `/20q ask` and `/20q guess`.

**Daily** · `/20q daily`
One secret a day for the whole server. One try each, in private.

**More**
`/20q me` your record and streak
`/20q stats` the leaderboards
`/20q stop` ends the channel's game
`/20q forget-me` removes your user id
`/wait` should you wait for a table?
`/id3` this server's decision trees
`/20q-mod` for moderators"""


@app_commands.command(name="help", description="How to play")
async def help_(interaction: Interaction) -> None:
    text = "\n".join([HELP, *host_details(interaction.client.app.config)])
    games = [
        button("Play", "again", Mode.SOLO, style=ButtonStyle.primary),
        button("Reverse", "rv-new"),
        button("Daily", "rv-daily"),
    ]
    screen = Screen(text, rows=[games])
    await send(interaction, with_reminder(interaction, screen))
