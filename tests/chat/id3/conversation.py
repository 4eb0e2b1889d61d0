from tests.chat.server import last


async def ask(server, command, *labels, **options):
    """Use a command as a player, press these buttons, and return the message."""
    message = last(await server.player.slash(server.channel, command, **options))
    for label in labels:
        assert (await server.player.click(message, label=label)).acknowledged
    return message
