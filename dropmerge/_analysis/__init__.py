"""Judging play: the review of one game, and the measure of a player over many."""
