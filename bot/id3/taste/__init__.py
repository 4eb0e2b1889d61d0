"""Learning when one person would wait for a table, from the few scenarios that they have judged."""
