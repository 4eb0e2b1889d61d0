"""Connecting to Discord, and saying why that failed."""

import gc
import logging

import aiohttp
import discord

from bot.chat.client import Bot, clock
from bot.chat.discord_internals import skip_unused_parsing
from bot.config import Config
from bot.refusal import Refusal
from bot.services.app import open_app

log = logging.getLogger(__name__)

# The default of 700 is a collection every few clicks. More holds a little garbage for longer.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000
BAD_TOKEN = (
    "Discord does not accept the token. At https://discord.com/developers/applications open your "
    "application, then Bot, press Reset Token, and set DISCORD_TOKEN to the new one."
)
BAD_CERTIFICATE = (
    "Discord's certificate cannot be verified on this machine. Check its clock, and install its root "
    "certificates: the ca-certificates package on Linux, or Install Certificates.command in Python's folder "
    "on macOS. Behind a proxy that inspects traffic, set SSL_CERT_FILE to the proxy's certificate."
)


async def serve(config: Config, token: str) -> None:
    if not (token.isascii() and token.isprintable()):
        raise Refusal(BAD_TOKEN)
    # The bot never speaks, so the library's warnings about voice support would only mislead.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    async with open_app(config, clock, processes=True) as app, Bot(app) as bot:
        log.info("The database is %s.", config.database)
        skip_unused_parsing(bot)
        try:
            await bot.login(token)
            # All that is loaded by now stays for good, and need not lengthen each pause for collection.
            gc.freeze()
            gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
            await bot.connect()
        except discord.LoginFailure:
            raise Refusal(BAD_TOKEN) from None
        except aiohttp.ClientConnectorCertificateError as error:
            raise Refusal(f"{BAD_CERTIFICATE} ({error.certificate_error})") from None
        except (aiohttp.ClientError, TimeoutError, discord.HTTPException, discord.GatewayNotFound) as error:
            raise Refusal(f"Discord cannot be reached: {error}") from None
        except discord.ConnectionClosed as error:
            raise Refusal(BAD_TOKEN if error.code == 4004 else f"Discord hung up: {error}") from None
