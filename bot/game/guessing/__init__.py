"""The Bayesian guesser: the chance of each answer, the belief in each thing, and the next question."""
