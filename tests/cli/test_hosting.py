import shutil
import subprocess
import sys
from pathlib import Path

import pytest

TREE = "Q:Can it fly?\nA:=1+1\nA:a lion\n"


@pytest.fixture
def tree(tmp_path):
    (tmp_path / "tree.txt").write_text(TREE)
    return "tree.txt"


def test_a_server_is_picked_before_or_after_the_command(breadbox, tree):
    breadbox("--server", 42, "import", tree)
    assert "a lion" in breadbox("export", "--server", 42).stdout
    assert "a lion" not in breadbox("export").stdout
    assert breadbox("servers").stdout.splitlines()[1].split() == ["42", "0", "0", "1", "0"]
    assert "has taught nothing" in breadbox("export", "--server", 43).stderr


@pytest.mark.parametrize("name", ["out.json", "out.csv"])
def test_an_export_imports_back(breadbox, tree, name):
    breadbox("import", tree)
    breadbox("export", "-o", name)
    assert "2 new things" in breadbox("import", name, "--server", 1).stdout
    assert (
        breadbox("export", "--format", "qa", "--server", 1).stdout
        == breadbox("export", "--format", "qa").stdout
    )


def test_a_backup_restores_elsewhere_and_keeps_what_it_replaces(breadbox, tree, monkeypatch):
    breadbox("import", tree)
    breadbox("backup", "copy.db")
    monkeypatch.setenv("BREADBOX_DATABASE", "elsewhere/bot.db")
    breadbox("play", typed=["a dog", "n"])
    breadbox("restore", "copy.db")
    assert "a lion" in breadbox("export").stdout
    [replaced] = Path("elsewhere").glob("*.replaced-*.db")
    monkeypatch.setenv("BREADBOX_DATABASE", str(replaced))
    assert "a dog" in breadbox("export").stdout


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("backup tree.txt", "exists already"),
        ("backup nowhere/copy.db", "no folder"),
        ("restore tree.txt", "not restored"),
        ("export -o bot.db", "is a database"),
        ("export --thing unicorn --format outline", "no thing"),
        ("export --depth 2 -o a.json", "always whole"),
        ("export -o a.jpg", "No format ends in .jpg"),
        ("import missing.csv", "cannot be read"),
        ("run", "DISCORD_TOKEN"),
    ],
)
def test_a_mistake_is_named_and_loses_nothing(breadbox, tree, command, cause):
    breadbox("import", tree)
    assert cause in breadbox(*command.split(), status=1).stderr
    assert Path(tree).read_text() == TREE
    assert "a lion" in breadbox("export").stdout


def test_a_damaged_database_is_named(breadbox, config):
    config.database.write_text("no database " * 100)
    assert f"`breadbox restore`. ({config.database})" in breadbox("play", status=1).stderr


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "bot.cli", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "restore" in result.stdout
    assert not any(library in result.stderr for library in ("numpy", "discord", "pydantic"))


def test_an_import_says_how_to_undo_it(breadbox, tree):
    assert "`breadbox undo 1 --server 7`" in breadbox("import", tree, "--server", 7).stdout
    assert "no entry 1" in breadbox("undo", 1, status=1).stderr
    breadbox("undo", 1, "--server", 7)
    assert "a lion" not in breadbox("export", "--server", 7).stdout


def test_erase_deletes_only_the_server_that_is_named(breadbox, tree):
    for server in (1, 2):
        breadbox("import", tree, "--server", server)
    assert "--server ID" in breadbox("erase", status=2).stderr
    assert "Erased server 1" in breadbox("erase", "--server", 1).stdout
    assert "Nothing is stored" in breadbox("erase", "--server", 1).stdout
    assert [line.split()[0] for line in breadbox("servers").stdout.splitlines()] == ["Server", "2"]


def test_erasing_one_of_the_servers_that_share_a_tree_keeps_the_tree(breadbox, tree, monkeypatch):
    monkeypatch.setenv("BREADBOX_SHARED_BY", "1")
    breadbox("import", tree, "--server", 1)
    assert "belongs to server 1, and stays" in breadbox("erase", "--server", 2).stdout
    assert "a lion" in breadbox("export", "--server", 1).stdout


def test_forget_says_whether_it_knew_the_user(breadbox, config):
    shutil.copy(Path(__file__).parents[1] / "fixtures/format-1.db", config.database)
    assert "Removed user id 1." in breadbox("forget", 1).stdout
    assert "Nothing is stored" in breadbox("forget", 1).stdout
