"""The game's knowledge as files and as database text: JSON, tables, Q:/A: and the starter pack."""
