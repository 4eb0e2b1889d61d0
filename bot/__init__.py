"""Breadbox: Twenty Questions that learns, and ID3 on anyone's table."""
