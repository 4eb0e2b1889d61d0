"""Whose tree is meant."""

TERMINAL = "terminal"
SERVER = "server:"


def server(server_id: int) -> str:
    return f"{SERVER}{server_id}"


def direct_messages(user_id: int) -> str:
    return f"dm:{user_id}"


def is_moderated(owner: str) -> bool:
    """Only a server's tree is seen by others, and only a server has moderators to review it."""
    return owner.startswith(SERVER)
