"""The compiled pack as bytes. It is only a cache: another version of Breadbox compiles its own."""

import io
import json

import numpy as np

from bot.game.knowledge.pack import Pack, PackContents
from bot.game.transfer.snapshot import Item
from bot.game.tree.tree import QuestionTree

_ARRAYS = ("popularity", "codes", "base")


def write_pack(pack: Pack) -> bytes:
    contents = pack.contents
    words = {
        "things": [[item.starter, item.about, item.emoji, *item.names] for item in contents.things],
        "questions": [[item.starter, item.about, item.emoji, *item.names] for item in contents.questions],
        "scopes": contents.scopes,
        "groups": contents.groups,
        "skips": sorted(contents.skips),
        "early": contents.early,
        "themes": contents.themes,
        "released": [sorted(contents.released_things), sorted(contents.released_questions)],
    }
    arrays = {name: getattr(contents, name) for name in _ARRAYS} | vars(pack.tree)
    stream = io.BytesIO()
    np.savez_compressed(stream, words=np.frombuffer(json.dumps(words).encode(), np.uint8), **arrays)
    return stream.getvalue()


def read_pack(data: bytes) -> Pack:
    arrays = np.load(io.BytesIO(data))
    words = json.loads(arrays["words"].tobytes())
    things, questions = (
        [
            Item(name, tuple(others), starter, about, emoji)
            for starter, about, emoji, name, *others in words[key]
        ]
        for key in ("things", "questions")
    )
    contents = PackContents(
        things=things,
        questions=questions,
        **{name: arrays[name] for name in _ARRAYS},
        scopes=[tuple(tuple(map(tuple, clause)) for clause in scope) for scope in words["scopes"]],
        groups=words["groups"],
        skips=frozenset(map(tuple, words["skips"])),
        early=words["early"],
        themes={name: tuple(map(tuple, clause)) for name, clause in words["themes"].items()},
        released_things=frozenset(words["released"][0]),
        released_questions=frozenset(words["released"][1]),
        tree=QuestionTree(*(arrays[name] for name in ("question", "yes", "no", "leaf"))),
    )
    return Pack(contents)
