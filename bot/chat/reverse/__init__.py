"""The reverse game and the daily puzzle in Discord."""
