"""One game and the lesson after it: answers, rules, and what they add to the log."""
