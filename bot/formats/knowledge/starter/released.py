"""The starter pack that was released with format 1. What was stored then refers to it: never change it."""

import gzip
import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.game.knowledge.cells import Floats
from bot.game.transfer.snapshot import Item

FILE = Path(__file__).parents[3] / "resources" / "format-1-pack.json.gz"


class ReleasedPack(NamedTuple):
    things: list[Item]
    questions: list[Item]
    popularity: Floats
    # (things, questions), in quarters of a yes. Every cell weighed 3.
    quarters: NDArray[np.uint8]


def read_released() -> ReleasedPack:
    parts = json.loads(gzip.decompress(FILE.read_bytes()))
    digits = np.frombuffer("".join(parts["answers"]).encode(), np.uint8)
    return ReleasedPack(
        [Item(name, tuple(others), name) for name, *others in parts["things"]],
        [Item(text, (), tag) for tag, text in parts["questions"].items()],
        np.array(parts["popularity"], np.float32),
        (digits - np.uint8(ord("0"))).reshape(len(parts["things"]), -1),
    )
