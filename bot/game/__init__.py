"""Twenty Questions, with no I/O and no clock."""
