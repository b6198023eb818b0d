"""A duel under house rules: you and a computer opponent race to 512 on the same game number.

Each has one hammer, which knocks out a tile. Usage: python hammer_duel.py [LEVEL] [GAME_NUMBER]
"""

import sys

from dropmerge import Game2048, Rules2048

RULES = Rules2048(columns=3, rows=4, fours=25, undos=0, target=512)
KEYS = {"w": "up", "a": "left", "s": "down", "d": "right"}


def hammer(game: Game2048) -> bool:
    """Remove the smallest tile. A game is as dealt until its first edit, so this works once."""
    if not game.is_as_dealt:
        return False
    board = [list(row) for row in game.board]
    tiles = ((value, y, x) for y, row in enumerate(board) for x, value in enumerate(row) if value)
    _, y, x = min(tiles)
    board[y][x] = 0
    game.edit(board=board)
    return True


def your_turn(game: Game2048) -> None:
    print(game)
    while True:
        key = input("w, a, s or d to move, h for the hammer: ").strip().lower()
        if hammer(game) if key == "h" else key in KEYS and game.play(KEYS[key]):
            return


def opponents_turn(game: Game2048, level: int) -> None:
    if hint := game.hint(level=level):
        game.play(hint.move)
    else:
        hammer(game)


def is_out(game: Game2048) -> bool:
    return game.is_over and not game.is_as_dealt


def main(level: int = 3, seed: int | None = None) -> None:
    you = Game2048(seed=seed, rules=RULES)
    opponent = you.copy()
    while not any(game.is_won or is_out(game) for game in (you, opponent)):
        your_turn(you)
        opponents_turn(opponent, level)
        print(f"\nyou {you.score}, level {level} {opponent.score}")
    won = you.is_won or (is_out(opponent) and not is_out(you))
    print(f"{'You win' if won else 'You lose'} game {you.seed}.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
