"""The tables of the reverse game and the daily puzzle."""
