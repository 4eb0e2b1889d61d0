"""A reverse game's secret and moves, as they are stored. Each later release must read these."""

import json
import zlib
from collections.abc import Sequence
from functools import lru_cache

from bot.game.reverse.game import Move, Secret
from bot.game.reverse.meanings import Verdict
from bot.game.transfer.snapshot import Item


def write_secret(secret: Secret) -> bytes:
    stored = {
        "ref": secret.ref,
        "names": secret.thing.names,
        "about": secret.thing.about,
        "emoji": secret.thing.emoji,
        "verdicts": secret.verdicts,
        "is_named": secret.is_named,
        "own_turns": secret.own_turns,
    }
    return zlib.compress(json.dumps(stored).encode())


# Each turn reads its game afresh, and a secret has over a thousand answers.
@lru_cache(64)
def read_secret(data: bytes) -> Secret:
    stored = json.loads(zlib.decompress(data))
    name, *other_names = stored["names"]
    thing = Item(name, tuple(other_names), about=stored["about"], emoji=stored["emoji"])
    verdicts = {key: Verdict(value) for key, value in stored["verdicts"].items()}
    return Secret(stored["ref"], thing, verdicts, stored["is_named"], stored["own_turns"])


def write_moves(moves: Sequence[Move]) -> str:
    return json.dumps(moves)


def read_moves(text: str) -> tuple[Move, ...]:
    return tuple(Move(kind, key, words, Verdict(verdict)) for kind, key, words, verdict in json.loads(text))
