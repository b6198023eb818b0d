"""How a key is bound."""

from textual.binding import Binding


def bind(keys: str, action: str) -> Binding:
    """Bind keys, named with spaces between. A letter works with Caps Lock too.

    Textual runs priority bindings strictly in the order typed, each on the screen that the one
    before left on top. Other keys queue at a screen, which may be gone before their turn.
    """
    names = keys.split()
    names += [name.upper() for name in names if len(name) == 1 and name.isalpha()]
    return Binding(",".join(names), action, priority=True, show=False)
