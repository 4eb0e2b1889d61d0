"""The tables of the ID3 half: trees learned from tables, and what each person told /wait."""
