"""What is on disk after a kill."""

import asyncio
import itertools
import multiprocessing
import os
import shutil
import sqlite3
import sys
from contextlib import closing, suppress

import pytest

from storage import backups, writer
from storage.database import open_database

ADDING = "INSERT INTO owners (owner) VALUES (?)"


def owners_in(path):
    with closing(sqlite3.connect(path)) as connection:
        return [owner for (owner,) in connection.execute("SELECT owner FROM owners")]


async def left_by_a_kill(folder, owner):
    """A database whose last commit is only in its -wal file."""
    async with open_database(folder / "live/bot.db", write=True) as database:
        await database.write((ADDING, [owner]))
        return shutil.copytree(folder / "live", folder / "killed") / "bot.db"


def restore_and_die(backup, database, changes):
    """End the process, with no cleaning up, just before it makes one more change to the files than this."""
    left = itertools.count(changes, -1)

    def die_in_time(event, arguments):
        if event in ("os.rename", "os.remove", "os.mkdir", "os.rmdir", "shutil.copyfile") and not next(left):
            os._exit(9)

    sys.addaudithook(die_in_time)
    backups.restore(backup, database, "old.db")


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
@pytest.mark.filterwarnings("ignore:.*fork")
async def test_a_restore_killed_at_any_point_leaves_the_old_or_the_new_and_no_strays(tmp_path):
    backup, original = (
        await left_by_a_kill(tmp_path / "a", "new"),
        await left_by_a_kill(tmp_path / "b", "old"),
    )
    outcomes = set()
    for changes in itertools.count():
        path = shutil.copytree(original.parent, tmp_path / str(changes)) / "bot.db"
        child = multiprocessing.get_context("fork").Process(
            target=restore_and_die, args=(backup, path, changes)
        )
        child.start()
        child.join()
        async with open_database(path, write=True):
            pass
        found = {each.name: owners_in(each) for each in [*path.parent.iterdir()] if each.suffix != ".lock"}
        assert found in ({"bot.db": ["old"]}, {"bot.db": ["new"], "old.db": ["old"]})
        outcomes.add((child.exitcode, len(found)))
        if child.exitcode != 9:
            break
    assert outcomes == {(9, 1), (9, 2), (0, 2)}


async def test_a_damaged_database_is_restored_over_and_kept(tmp_path):
    (path := tmp_path / "bot.db").write_text("damaged " * 1000)
    assert backups.restore(await left_by_a_kill(tmp_path, "new"), path, "old.db")
    assert owners_in(path) == ["new"]
    assert (tmp_path / "old.db").read_text() == "damaged " * 1000


async def test_the_db_file_alone_is_whole_from_the_start_and_after_each_quiet_moment(tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "QUIET_SECONDS", 0.01)
    path, copies = tmp_path / "bot.db", itertools.count()

    def copied():
        return owners_in(shutil.copy(path, tmp_path / f"{next(copies)}.db"))

    async with open_database(path, write=True) as database, asyncio.timeout(30):
        assert copied() == []
        await database.write((ADDING, ["a"]))
        found = []
        while found != ["a"]:
            await asyncio.sleep(0.05)
            with suppress(sqlite3.DatabaseError):
                found = copied()
