import pytest

from tests.chat.server import last, text

WEEK = 7 * 24 * 3600


@pytest.fixture
async def played(server):
    """The player has taught a dog and a cat, and another has had the dog guessed twice."""
    await server.teach("a dog")
    for _ in range(2):
        await server.play("Yes", player=server.other)
    await server.teach("a cat", "Does it purr?")
    return server


async def said(member, channel, command, **options):
    return text(last(await member.slash(channel, f"20q {command}", **options)))


async def test_me_shows_a_users_record_and_how_often_their_things_were_played(played):
    mine = await said(played.player, played.channel, "me")
    assert "stumped me in **2** of 2 games" in mine
    assert "- a dog · played 2 times\n- a cat · not played yet" in mine
    theirs = await said(played.other, played.channel, "me")
    assert "stumped me in **0** of 2 games" in theirs
    assert "not taught me" in theirs


async def test_a_forgotten_user_has_no_record_and_the_servers_score_stays(played):
    await played.forget(played.player)
    mine = await said(played.player, played.channel, "me")
    assert "No games yet" in mine
    assert "a dog" not in mine
    week = await said(played.other, played.channel, "stats", period="this week")
    assert "Games played: **4**" in week
    assert week.count("Nobody yet") == 2


async def test_a_new_week_starts_from_nothing(played, monkeypatch):
    board = last(await played.player.slash(played.channel, "20q stats", period="this week"))
    assert "Games played: **4**, and I won **50%**" in text(board)
    assert "most**\n1. player · 2" in text(board)
    assert "confirmed**\n1. player · 1" in text(board)
    clock = played.app.clock
    monkeypatch.setattr(played.app.players, "_clock", lambda: clock() + 2 * WEEK)
    with played.env.time_context():
        await played.app.players.purge()
    assert "Games played: **0**" in await said(played.other, played.channel, "stats", period="this week")
    await played.other.click(board, label="All time")
    assert "Games played: **4**" in text(board)
    assert "1. player · 2" in text(board)


async def counts_agree_with_the_log(database):
    counted = await database.read("SELECT * FROM credits ORDER BY 1, 2, 3, 4, 5")
    sql = "SELECT owner, week, credit, player, thing, count(*) FROM entry_credits GROUP BY 1, 2, 3, 4, 5"
    assert counted == await database.read(sql)
    sql = "SELECT owner, week, credit, player, count(*) FROM credits WHERE player GROUP BY 1, 2, 3, 4"
    assert await database.read(
        "SELECT * FROM standings WHERE things ORDER BY 1, 2, 3, 4"
    ) == await database.read(sql)
    return len(counted)


async def test_the_running_totals_follow_a_review_an_undo_and_a_reset(played):
    app, owner = played.app, played.owner
    before = await counts_agree_with_the_log(app.database)
    await app.history.review_all(owner, True)
    await played.teach("a boat", "Does it float?")
    assert await counts_agree_with_the_log(app.database) == before
    await app.history.approve(owner, await app.history.newest(owner))
    assert await counts_agree_with_the_log(app.database) > before
    await app.history.undo_player(owner, await app.history.player_of(owner, played.other.id))
    await counts_agree_with_the_log(app.database)
    assert not (await app.players.stats(owner)).teachers
    await app.history.reset(owner, await app.history.newest(owner))
    assert await counts_agree_with_the_log(app.database) == 0
    assert "No games yet" in await said(played.player, played.channel, "me")
