"""/20q me."""

from discord import app_commands

from bot.chat.kit.escape import clip, escape
from bot.chat.kit.replies import Screen, sends
from bot.chat.kit.routes import Interaction, owner_of
from bot.services.play.players import UserRecord
from bot.services.reverse.daily import ReverseRecord
from bot.text.wording import counted

_MOST_THINGS, _LONGEST_NAME = 10, 100


@app_commands.command(description="Your record, your streak, and the things that you taught me")
@sends()
async def me(interaction: Interaction) -> Screen:
    app, owner, user_id = interaction.client.app, owner_of(interaction), interaction.user.id
    record = await app.players.record(owner, user_id)
    guessing = _guessing(await app.daily.record(owner, user_id))
    return Screen("\n".join(["### Your record", _games(record), *guessing, "", *_taught(record)]))


def _games(record: UserRecord) -> str:
    if not record.games:
        return "No games yet. `/20q play` starts one."
    stumped = record.games - record.wins
    return f"You stumped me in **{stumped:,}** of {counted(record.games, 'game')}."


def _guessing(record: ReverseRecord) -> list[str]:
    lines = [f"You guessed **{record.channel_solves:,}** of my things."] if record.channel_solves else []
    if not record.days_played:
        return [*lines, "No streak yet. `/20q daily` starts one."]
    return [
        *lines,
        f"Daily puzzles solved: **{record.days_solved:,}** of {record.days_played:,}.",
        f"🔥 Streak: **{counted(record.streak, 'day')}** (best {record.best_streak:,}).",
    ]


def _taught(record: UserRecord) -> list[str]:
    if not record.taught:
        return ["You have not taught me a new thing yet. Stump me, and press **Teach me**."]
    lines = [
        f"- {clip(escape(name), _LONGEST_NAME)} · "
        + (f"played {counted(games, 'time')}" if games else "not played yet")
        for name, games in record.taught[:_MOST_THINGS]
    ]
    more = len(record.taught) - len(lines)
    title = f"**You taught me {counted(len(record.taught), 'thing')}**"
    return [title, *lines, *([f"- …and {more:,} more"] if more else [])]
