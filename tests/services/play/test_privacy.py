import pytest

from bot.services import owners
from bot.services.app import open_app
from bot.services.play.state import Mode
from tests.services.players import OWNER, export, known, play_and_teach, saying_yes_to

DAY = 24 * 3600
TEACHER, BLOCKED = 0x1122334455667788, 0x2233445566778899
OTHER = owners.server(2)


class Clock:
    now = 0

    def __call__(self):
        return self.now


async def start_game(app):
    await app.games.begin(OWNER, int(app.clock.now), TEACHER, Mode.SOLO)


@pytest.fixture
async def app(config):
    async with open_app(config, Clock()) as app:
        await play_and_teach(app, "a wombat", saying_yes_to(), user=TEACHER)
        await play_and_teach(app, "a kite", saying_yes_to(), user=5, owner=OTHER)
        await app.players.block(OWNER, BLOCKED)
        await start_game(app)
        yield app


def on_disk(app):
    return b"".join(file.read_bytes() for file in app.config.database.parent.glob("bot.db*"))


def has_ids(app):
    return any(user.to_bytes(8, "big") in on_disk(app) for user in (TEACHER, BLOCKED))


async def on_day(app, day, present):
    app.clock.now = day * DAY
    return await app.privacy.forget_departed(present)


async def test_thirty_days_after_removal_the_user_ids_go_and_what_was_taught_stays(app):
    before = known(await export(app))
    assert [await on_day(app, day, [2]) for day in (100, 129)] == [[], []]
    assert has_ids(app)
    assert await on_day(app, 131, [2]) == [OWNER]
    assert not has_ids(app)
    assert known(await export(app)) == before
    assert (await app.players.stats(OTHER)).stumpers == [(5, 1)]


async def test_a_server_that_invites_the_bot_back_keeps_its_users(app):
    for day, present in ((1, [2]), (20, [1, 2]), (25, [2]), (40, [2])):
        assert await on_day(app, day, present) == []


async def test_a_server_that_still_plays_without_the_bot_user_keeps_its_users(app):
    await on_day(app, 1, [2])
    app.clock.now = 20 * DAY
    await start_game(app)
    assert await on_day(app, 40, [2]) == []


async def test_erasing_a_server_leaves_nothing_of_it_and_all_of_the_others(app):
    assert await app.privacy.erase_server(1)
    assert not has_ids(app)
    assert b"wombat" not in on_disk(app)
    assert OWNER.encode() not in on_disk(app)
    assert "a kite" in known(await export(app, OTHER))[0]
