"""The commands and routes of this folder."""

from bot.chat.kit.routes import Feature
from bot.chat.moderation import check, history, repairs, reports, review, transfer

MODERATION = Feature(
    routes=transfer.ROUTES | history.ROUTES | review.ROUTES | repairs.ROUTES | reports.ROUTES,
    moderator_commands=[
        *transfer.COMMANDS,
        *history.COMMANDS,
        *review.COMMANDS,
        *repairs.COMMANDS,
        check.check,
    ],
    long_jobs=["20q-mod export", "20q-mod import", "20q-mod reset", "mod-import"],
)
