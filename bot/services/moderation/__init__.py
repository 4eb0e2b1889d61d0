"""What moderators do: history, undo, review, repairs, imports and exports."""
