"""A regular package, or the ``tests`` that pgx installs would hide this one."""
