"""What lets a game or a position draw itself."""


class Drawable:
    __slots__ = ()
