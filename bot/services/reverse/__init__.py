"""The reverse game and the daily puzzle: drawing secrets, taking turns, and storing both."""
