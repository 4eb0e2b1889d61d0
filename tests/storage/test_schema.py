import shutil
import sqlite3
from pathlib import Path

import pytest

from storage import schema
from storage.database import open_database
from storage.errors import StorageError

ROOT = Path(__file__).parents[2]


@pytest.fixture
def path(tmp_path):
    """A database in format 1."""
    return Path(shutil.copy(ROOT / "tests/fixtures/format-1.db", tmp_path))


@pytest.fixture
def scripts(tmp_path, monkeypatch):
    """The folder of migrations, with only the first in it."""
    (folder := tmp_path / "migrations").mkdir()
    shutil.copy(ROOT / "storage/migrations/001_start.sql", folder)
    monkeypatch.setattr(schema, "files", lambda package: tmp_path)
    return folder


async def test_a_migrated_database_has_the_schema_of_a_new_one(path, tmp_path):
    async with open_database(path, write=True) as old, open_database(tmp_path / "new.db", write=True) as new:
        columns = "SELECT t.name, c.* FROM sqlite_schema t, pragma_table_info(t.name) c ORDER BY 1, 2"
        assert await old.read(columns) == await new.read(columns)
    assert schema.version(path) == 2


async def test_the_files_of_one_format_run_in_name_order(path, scripts):
    (scripts / "002_b.sql").write_text("INSERT INTO a VALUES (7) -- with no semicolon")
    (scripts / "002_a.sql").write_text("CREATE TABLE a (n);")
    async with open_database(path, write=True) as database:
        assert await database.read("SELECT n, user_version FROM a, pragma_user_version") == [(7, 2)]


async def test_if_one_file_fails_none_of_its_format_is_applied(path, scripts):
    (scripts / "002_a.sql").write_text("DELETE FROM games;")
    (scripts / "002_b.sql").write_text("DELETE FROM missing;")
    with pytest.raises(sqlite3.OperationalError):
        async with open_database(path, write=True):
            pass
    with schema.snapshot(path) as connection:
        assert connection.execute("SELECT count(*) FROM games").fetchone() == (2,)
    assert schema.version(path) == 1


async def test_an_old_sqlite_is_named_with_the_cure(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(StorageError, match=r"SQLite 3\.37 or later.*uv run"):
        async with open_database(tmp_path / "new.db", write=True):
            pass
    assert not (tmp_path / "new.db").exists()
