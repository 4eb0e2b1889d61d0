import time

from bot.game.play.lesson_dialogue import TypedThing
from bot.services.app import open_app
from bot.services.play.state import Mode, Press
from tests.services.players import play_and_teach

OWNER, CHANNEL, USER = "server:1", 7, 5


async def begun(app):
    return await app.games.begin(OWNER, CHANNEL, USER, Mode.SOLO)


async def test_a_channel_is_busy_until_its_own_game_ends(app):
    # Knowing nothing, the bot gives up at once.
    earlier = await begun(app)
    assert await app.games.current(CHANNEL) is None
    await play_and_teach(app, "a dog", None, owner=OWNER)
    game = await begun(app)
    await app.games.teach(Press(CHANNEL, earlier.row.id, USER), 0, TypedThing("a kettle"))
    assert await app.games.current(CHANNEL) == game
    await app.games.end(game, "stopped")
    assert await app.games.current(CHANNEL) is None


async def test_a_channel_is_still_busy_after_a_restart(config):
    async with open_app(config, time.time) as app:
        await play_and_teach(app, "a dog", None, owner=OWNER)
        game = await begun(app)
    async with open_app(config, time.time) as app:
        assert await app.games.current(CHANNEL + 1) is None
        assert await app.games.current(CHANNEL) == game
