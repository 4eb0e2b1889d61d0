"""/20q: the board, its buttons, lessons and scores."""
