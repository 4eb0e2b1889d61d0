"""What exports and imports ask of the log."""
