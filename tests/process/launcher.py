"""Runs a program, untouched, against the stand-in for Discord.

python launcher.py PORT MODULE:FUNCTION [ARGUMENT ...]

The bot's workers import this file again, so it does nothing, and loads nothing large, until it is run.
"""

import os
import pkgutil
import socket
import sys

HOST = "127.0.0.1"


def confine(port):
    """Should the library ever ignore the addresses that it is given, it fails instead of reaching Discord."""
    connect, look_up = socket.socket.connect, socket.getaddrinfo

    def check(address):
        if address != (HOST, port):
            raise PermissionError(f"{address} is not the stand-in.")

    def checked_connect(self, address):
        check(address)
        return connect(self, address)

    def checked_look_up(host, port, *arguments, **options):
        check((host, port))
        return look_up(host, port, *arguments, **options)

    socket.socket.connect, socket.getaddrinfo = checked_connect, checked_look_up


def redirect(port, scheme):
    import discord
    import yarl

    discord.http.Route.BASE = f"{scheme}://{HOST}:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{HOST}:{port}/gateway")


if __name__ == "__main__":
    _, port, program, *arguments = sys.argv
    confine(int(port))
    redirect(int(port), os.environ.get("STAND_IN_SCHEME", "http"))
    sys.argv[1:] = arguments
    pkgutil.resolve_name(program)()
