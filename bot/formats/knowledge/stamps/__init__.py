"""An export's stamp: a packed record of what the file said when it was made.

The file carries its own record, so its edits can be found whatever has since happened to the log or the pack.
"""
