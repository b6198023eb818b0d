"""``python -m dropmerge`` is the ``dropmerge`` command."""

import sys

from dropmerge._apps.cli import main

if __name__ == "__main__":
    sys.exit(main())
