"""Reads the starter pack's text files. docs/starter-pack.md describes the format."""
