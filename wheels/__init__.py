"""Makes the files that a package index would be given."""
