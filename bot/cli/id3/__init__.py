"""`breadbox wait` and `breadbox id3`."""
