"""Loading each owner's knowledge from the log, and keeping it in memory."""
