"""The terminal game. It knows the games by their public names only, and holds no rule.

``app`` moves between games. A ``session`` is one game and its best score, which a ``keeper``
writes to the ``store``. Each game has a screen, with its keys, and a view, which draws its board.
"""
