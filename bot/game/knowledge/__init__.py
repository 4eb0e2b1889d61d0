"""What is known: things, questions and their answers, as the sum of a log over the starter pack."""
