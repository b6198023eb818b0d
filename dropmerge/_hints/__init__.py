"""The search, and the evaluators that tell it what a position is worth."""
