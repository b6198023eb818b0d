"""Games, positions and saves."""
