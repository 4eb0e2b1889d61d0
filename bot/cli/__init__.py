"""The terminal front end, and the wiring."""
