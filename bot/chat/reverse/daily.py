"""/20q daily: a private try, a result to post, and the day's ranking."""

from discord import ButtonStyle, app_commands

from bot.chat.kit.replies import Screen, send, sends
from bot.chat.kit.routes import BotClient, Interaction, Routes, button, owner_of
from bot.chat.reverse.board import board, date_of, marks
from bot.refusal import Refusal
from bot.services.reverse.games import DAY, StoredGame
from bot.text.wording import counted
from storage.reverse.daily import DailyResult

LEADERS = 10
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


@app_commands.command(description="Today's puzzle: one secret for the whole server, and one private try each")
async def daily(interaction: Interaction) -> None:
    await _begin(interaction)


async def daily_board(bot: BotClient, stored: StoredGame, note: str = "") -> Screen:
    if not stored.is_playing:
        next_day = ((stored.row.day or 0) + 1) * DAY
        note = "\n".join(filter(None, [await _standing(bot, stored), f"-# Next puzzle <t:{next_day}:R>"]))
    return await board(bot, stored, note)


async def _begin(interaction: Interaction) -> None:
    async def screen() -> Screen:
        bot = interaction.client
        return await daily_board(bot, await bot.app.daily.begin(owner_of(interaction), interaction.user.id))

    await send(interaction, screen())


@sends(private=False)
async def _post(interaction: Interaction, game: int) -> Screen:
    bot = interaction.client
    row, play = stored = await bot.app.reverse.find(game)
    if row.user_id != interaction.user.id or row.day is None or stored.is_playing:
        raise Refusal("Only your own finished try can be posted.")
    buttons = [
        button("Try it", "rv-daily", style=ButtonStyle.primary),
        button("Ranking", "rv-ranking", row.day),
    ]
    result = f"solved it in {counted(play.turns, 'turn')}" if play.is_solved else "did not solve it"
    lines = [
        f"**Daily puzzle** · {date_of(row.day)}",
        f"<@{row.user_id}> {result}.",
        marks(play.moves),
        await _standing(bot, stored),
    ]
    return Screen("\n".join(filter(None, lines)), rows=[buttons])


@sends()
async def _ranking(interaction: Interaction, day: int) -> Screen:
    results = await interaction.client.app.daily.ranking(owner_of(interaction), day)
    solved = [result for result in results if result.solved]
    shown = [
        (place, result)
        for place, result in enumerate(solved, 1)
        if place <= LEADERS or result.user_id == interaction.user.id
    ]
    lines = [
        f"**Daily ranking** · {date_of(day)}",
        *(
            f"{_MEDALS.get(place, f'**{place}**')} <@{result.user_id}> · {_score(result)}"
            for place, result in shown
        ),
        f"-# {len(solved):,} of {counted(len(results), 'player')} solved it.",
    ]
    return Screen("\n".join(lines))


async def _standing(bot: BotClient, stored: StoredGame) -> str:
    """The streak and the place, for a try that was solved."""
    row = stored.row
    if not stored.game.is_solved:
        return ""
    users = [result.user_id for result in await bot.app.daily.ranking(row.owner, row.day or 0)]
    streak = (await bot.app.daily.record(row.owner, row.user_id)).streak
    place = f"Place {users.index(row.user_id) + 1:,} of {len(users):,} so far" if row.user_id in users else ""
    return " · ".join(filter(None, [f"Streak: {counted(streak, 'day')}" if streak else "", place]))


def _score(result: DailyResult) -> str:
    return counted(result.turns, "turn") + (f", {counted(result.hints, 'hint')}" if result.hints else "")


ROUTES: Routes = {"rv-daily": _begin, "rv-post": _post, "rv-ranking": _ranking}
