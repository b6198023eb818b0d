"""Chance. A draw depends on its key and its number alone, so a game holds no generator."""

WORD = 2**32

SPAWN_STREAM = 0
DEAL_STREAM = 1
DAILY_STREAM = 2


def draw(key: int, stream: int, n: int) -> tuple[int, int]:
    """Two 32-bit words: Philox2x32-10 (Salmon, Moraes, Dror and Shaw, SC 2011)."""
    a, b = n, stream
    for _ in range(10):
        high, low = divmod(0xD256D193 * a, WORD)
        a, b = high ^ key ^ b, low
        key = (key + 0x9E3779B9) % WORD
    return a, b


def pick(word: int, count: int) -> int:
    """A number from 0 to ``count - 1``."""
    return word * count // WORD
