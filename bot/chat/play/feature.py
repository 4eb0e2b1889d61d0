"""The commands and routes of this folder."""

from bot.chat.kit import channels
from bot.chat.kit.routes import Feature
from bot.chat.play import forget_me, game, help, me, stats, teaching, voting

PLAY = Feature(
    routes=channels.ROUTES | game.ROUTES | voting.ROUTES | stats.ROUTES | teaching.ROUTES | forget_me.ROUTES,
    player_commands=[game.play, game.stop, help.help_, me.me, stats.stats, forget_me.forget_me],
    without_starter=[game.play_without_themes],
    game_kinds=[game.KIND],
)
