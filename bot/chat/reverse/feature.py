"""The commands and routes of this folder."""

from bot.chat.kit.routes import Feature
from bot.chat.reverse import daily, disputes, game

REVERSE = Feature(
    routes=game.ROUTES | daily.ROUTES | disputes.ROUTES,
    player_commands=[game.reverse, game.ask, game.guess, daily.daily],
    game_kinds=[game.KIND],
)
