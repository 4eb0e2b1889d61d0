"""What is kept beside the log or read from it: its sum, its history and players' reports."""
