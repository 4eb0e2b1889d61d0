import re
from pathlib import Path

import click
import pytest
from discord import app_commands

from bot.chat.client import Bot
from bot.cli.main import main
from bot.config import Config

ROOT = Path(__file__).parents[1]
COMMANDS = (ROOT / "docs/commands.md").read_text()
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def row(command):
    [found] = re.findall(rf"^\| `{command}(?: [A-Z\[].*?)?` .*$", COMMANDS, re.MULTILINE)
    return found


def terminal_commands():
    for name in main.list_commands(None):
        command = main.get_command(None, name)
        for sub, each in getattr(command, "commands", {"": command}).items():
            yield f"breadbox {name} {sub}".strip(), each


def test_every_discord_command_is_documented_with_its_options():
    commands = [each for each in Bot(None).tree.walk_commands() if isinstance(each, app_commands.Command)]
    for command in commands:
        options = row(f"/{command.qualified_name}").split("|")[2]
        assert re.findall(r"`(.+?)`", options) == [option.display_name for option in command.parameters]
    assert len(re.findall(r"^\| `/", COMMANDS, re.MULTILINE)) == len(commands)


def test_every_terminal_command_is_documented_with_its_options():
    shared = re.search(r"Every command takes.*?instead", COMMANDS, re.DOTALL)[0]
    groups = re.search(r"The \*column options\*.*?\n\n", COMMANDS, re.DOTALL)[0]
    for name, command in terminal_commands():
        text = shared + row(name) + (groups if " options" in row(name) else "")
        for option in command.params:
            if isinstance(option, click.Option):
                assert f"`{max(option.opts, key=len)}" in text, name


def test_every_setting_is_documented():
    rows = re.findall(r"^\| `(\w+)` \|", (ROOT / "docs/hosting.md").read_text(), re.MULTILINE)
    assert rows == [*Config.model_fields]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_is_listed_and_its_links_lead_somewhere(page):
    assert page == PAGES[0] or f"(docs/{page.name})" in PAGES[0].read_text()
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)$", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
