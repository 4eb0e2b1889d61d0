"""Learning decision trees from tables, with no I/O and no clock."""
