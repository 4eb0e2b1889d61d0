"""/wait and /id3."""
