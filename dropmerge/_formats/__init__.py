"""Games as text: our saves, other programs' files, and positions that people type."""
