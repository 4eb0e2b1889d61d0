import socket

import pytest

from tests.process import launcher


def test_a_launched_program_reaches_the_stand_in_and_nothing_else(monkeypatch):
    # Set to themselves, so that they are put back afterwards.
    monkeypatch.setattr(socket.socket, "connect", socket.socket.connect)
    monkeypatch.setattr(socket, "getaddrinfo", socket.getaddrinfo)
    with (
        socket.create_server((launcher.HOST, 0)) as allowed,
        socket.create_server((launcher.HOST, 0)) as other,
    ):
        launcher.confine(allowed.getsockname()[1])
        socket.create_connection(allowed.getsockname()).close()
        with pytest.raises(PermissionError):
            socket.create_connection(other.getsockname())
        with pytest.raises(PermissionError), socket.socket() as direct:
            direct.connect(other.getsockname())
