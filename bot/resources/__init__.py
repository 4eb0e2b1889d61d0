"""Data that ships with the bot."""
