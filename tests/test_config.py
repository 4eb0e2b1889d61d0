import re
import tomllib
from pathlib import Path

import pytest

from bot.config import Config, load_config
from bot.refusal import Refusal

EXAMPLE = (Path(__file__).parents[1] / "config.example.toml").read_text()
SECRET = "s3cret.t0ken"


def written(text):
    Path("config.toml").write_text(text)
    return load_config()


def test_the_example_has_every_key_with_its_true_default(monkeypatch):
    monkeypatch.delenv("BREADBOX_STARTER")
    lines = re.findall(r"^# (\w+ = .*)$", EXAMPLE, re.MULTILINE)
    assert [*tomllib.loads("\n".join(lines))] == [*Config.model_fields]
    assert written("\n".join(line for line in lines if not line.endswith("# example"))) == Config()
    assert written("\n".join(lines)).shared_by


def test_the_environment_wins(monkeypatch):
    text = 'token = "file"\nidle_minutes = 5\nbackups = 1'
    assert written(text).token.get_secret_value() == "file"
    monkeypatch.setenv("DISCORD_TOKEN", SECRET)
    monkeypatch.setenv("BREADBOX_IDLE_MINUTES", "6")
    config = written(text)
    assert (config.token.get_secret_value(), config.idle_minutes, config.backups) == (SECRET, 6, 1)
    assert SECRET not in repr(config)


def test_paths_are_relative_to_the_file(tmp_path):
    (tmp_path / "etc").mkdir()
    (tmp_path / "etc/bot.toml").write_text('backup_folder = "copies"')
    assert load_config(Path("etc/bot.toml")).backup_folder == tmp_path / "etc/copies"


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (f'tokn = "{SECRET}"', "tokn"),
        (f'idle_minutes = "{SECRET}"', "idle_minutes"),
        ("backups = -1", "backups"),
        (f"token = {SECRET}", "line 1"),
        (f'token = ["{SECRET}"]', "(?i)token"),
    ],
)
def test_a_wrong_key_or_value_is_named_and_the_token_is_not(text, named):
    with pytest.raises(Refusal, match=named) as refusal:
        written(text)
    assert SECRET not in str(refusal.value)


def test_a_named_file_must_exist():
    with pytest.raises(Refusal, match=r"missing\.toml"):
        load_config(Path("missing.toml"))
