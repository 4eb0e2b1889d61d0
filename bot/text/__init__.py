"""Text that users type: cleaning, comparing, screening and wording it. Both halves use it."""
