"""The commands and routes of this folder."""

from bot.chat.kit import channels
from bot.chat.kit.routes import Feature
from bot.chat.play import forget_me, game, help, stats, teaching

PLAY = Feature(
    routes=channels.ROUTES | game.ROUTES | teaching.ROUTES | forget_me.ROUTES,
    player_commands=[game.play, game.stop, help.help_, stats.stats, forget_me.forget_me],
    game_kinds=[game.KIND],
)
