"""Reviews a game: what each choice cost, and what each new tile gave or took."""

from dropmerge._analysis.review.judge import review
from dropmerge._analysis.review.report import Review
from dropmerge._analysis.review.result import ReviewedMove

__all__ = ["Review", "ReviewedMove", "review"]
