"""The commands and routes of this folder."""

from bot.chat.id3 import commands, dialogue, lecture, taste, training
from bot.chat.id3.wait import wait
from bot.chat.kit.routes import Feature

ID3 = Feature(
    routes=dialogue.ROUTES | lecture.ROUTES | taste.ROUTES | training.ROUTES,
    moderator_commands=training.COMMANDS,
    top_commands=[wait, commands.GROUP],
    long_jobs=[
        *(f"id3 {name}" for name in ("show", "classify", "gains", "trace", "curve", "overfit")),
        *("20q-mod train", "id3-trace", "wait-tree"),
    ],
)
