"""Values, checks and files that every layer uses. Nothing here needs the C core."""
