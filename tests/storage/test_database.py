import asyncio
import sqlite3
from contextlib import closing

import pytest

from storage import schema
from storage.database import open_database
from storage.errors import StorageError


def adding(owner):
    return "INSERT INTO owners (owner) VALUES (?)", (owner,)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "odd ?#% name" / "bot.db"


@pytest.fixture
async def database(path):
    async with open_database(path, write=True) as database:
        yield database


async def test_a_write_that_fails_half_way_leaves_nothing_and_spares_its_group(database):
    results = await asyncio.gather(
        database.write(adding("a")),
        database.write(adding("b"), adding("a")),
        database.write(adding("c")),
        return_exceptions=True,
    )
    assert isinstance(results[1], sqlite3.IntegrityError)
    assert await database.read("SELECT owner FROM owners") == [("a",), ("c",)]


async def test_a_cancelled_write_leaves_no_transaction_open(database):
    write = asyncio.create_task(database.write(adding("a")))
    await asyncio.sleep(0)
    write.cancel()
    await database.write(adding("b"))
    assert len(await database.read("SELECT * FROM owners")) == 2


async def test_the_database_allows_one_game_a_channel(database):
    game = """INSERT INTO games (owner, channel_id, user_id, mode, state, version, touched_at, play)
              VALUES ('o', 7, 1, 0, ?, 0, 0, '')"""
    await database.write((game, ["won"]), (game, ["playing"]))
    with pytest.raises(sqlite3.IntegrityError):
        await database.write((game, ["playing"]))


async def test_a_second_writer_is_refused_and_a_reader_is_not(database, path):
    await database.write(adding("a"))
    with pytest.raises(StorageError, match="Another Breadbox"):
        async with open_database(path, write=True):
            pass
    async with open_database(path, write=False) as reader:
        assert await reader.read("SELECT owner FROM owners") == [("a",)]


async def test_a_full_database_says_so_and_carries_on(database):
    await database.write(("PRAGMA max_page_count = 50", ()))
    with pytest.raises(StorageError, match="full"):
        await database.write(adding("a"), adding("b" * 1_000_000))
    await database.write(adding("c"))
    assert await database.read("SELECT owner FROM owners") == [("c",)]


def newer(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")


def foreign(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA application_id = 0")


def garbled(path):
    path.write_bytes(path.read_bytes()[:20_000] + b"\xff" * 30_000 + path.read_bytes()[50_000:])


def not_sqlite(path):
    path.write_text("My shopping list\n" * 100)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [(newer, "newer"), (foreign, "another program"), (garbled, "damaged"), (not_sqlite, "damaged")],
)
async def test_a_file_that_cannot_be_used_is_named_and_left_alone(path, spoil, cause):
    async with open_database(path, write=True):
        pass
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(StorageError, match=cause):
        async with open_database(path, write=True):
            pass
    assert path.read_bytes() == before


async def test_scrubbing_waits_for_a_reader_without_holding_up_writes(database, path):
    await database.write(adding("a secret"))
    with schema.snapshot(path) as reader:
        reader.execute("SELECT * FROM owners")
        await database.write(("DELETE FROM owners", ()))
        scrubbing = asyncio.create_task(database.scrub())
        await database.write(adding("b"))
        assert not scrubbing.done()
    await scrubbing
    assert not any(b"a secret" in file.read_bytes() for file in path.parent.iterdir())
