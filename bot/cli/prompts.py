"""Asking in the terminal. A prompt is one line and then "> ", so that a program can play through pipes."""

import sys
from collections.abc import Mapping
from typing import TypeVar

import click

from bot.game.play.answers import Answer
from bot.text import yes_no

T = TypeVar("T")

YES_OR_NO = dict.fromkeys(yes_no.YES, True) | dict.fromkeys(yes_no.NO, False)
ANSWERS = {word: Answer(share) for word, share in yes_no.SHARE_OF_YES.items()}
ANSWERS |= dict.fromkeys(yes_no.DONT_KNOW, Answer.MAYBE)
QUIT = {"q", "quit", "exit"}


class Quit(Exception):
    pass


def ask_choice(prompt: str, choices: Mapping[str, T], hint: str) -> T:
    while (typed := ask_line(prompt).casefold().replace("’", "'").rstrip(".!")) not in choices:
        click.echo(f"Please type {hint}.")
    return choices[typed]


def ask_line(prompt: str) -> str:
    click.echo(f"{click.style(prompt, bold=True)}\n> ", nl=False)
    line = sys.stdin.readline()
    if not line or line.strip().casefold() in QUIT:
        raise Quit
    if not sys.stdin.isatty():
        # Nobody pressed Enter, so the next prompt would share this one's line.
        click.echo()
    return line.strip()
