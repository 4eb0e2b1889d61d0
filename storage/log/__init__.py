"""The log and what goes with it: its entries, their stored sum, its history and players' reports."""
