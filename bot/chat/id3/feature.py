"""The commands and routes of this folder."""

from bot.chat.id3 import commands, dialogue, training
from bot.chat.id3.wait import wait
from bot.chat.kit.routes import Feature

ID3 = Feature(
    routes=dialogue.ROUTES | training.ROUTES,
    moderator_commands=training.COMMANDS,
    top_commands=[wait, commands.GROUP],
    long_jobs=["id3 show", "id3 classify", "id3 gains", "id3 curve", "20q-mod train"],
)
