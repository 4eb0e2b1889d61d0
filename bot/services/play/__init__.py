"""What players do: games, lessons, scores and being forgotten."""
