"""2048 in pygame, animated from ``last_turn``: this file knows no rule.

Arrows slide, Z undoes, H lets the hint move, N starts a new game. With a number, as in
``python pygame_2048.py 50``, the hint plays that many moves of game 482137 and the window closes.
``pyinstaller pygame_2048.py`` freezes it, hint included.
"""

import sys

import pygame

from dropmerge import Game2048, Turn

SIZE, CELL, SLIDE_MS, POP_MS = 4, 110, 90, 70
ARROWS = {pygame.K_UP: "up", pygame.K_RIGHT: "right", pygame.K_DOWN: "down", pygame.K_LEFT: "left"}


def draw_tile(cell: tuple[float, float], value: int, scale: float = 1) -> None:
    screen = pygame.display.get_surface()
    box = pygame.Rect(0, 0, (CELL - 10) * scale, (CELL - 10) * scale)
    box.center = ((cell[1] + 0.5) * CELL, (cell[0] + 0.5) * CELL)
    colour = pygame.Color("gray22")
    if value:
        colour.hsva = (value.bit_length() * 27 % 360, 50, 95, 100)
    pygame.draw.rect(screen, colour, box, border_radius=10)
    if value:
        label = pygame.font.Font(None, int(44 * scale)).render(str(value), True, "gray10")
        screen.blit(label, label.get_rect(center=box.center))


def draw(before: tuple, after: tuple, turn: Turn | None, elapsed: int) -> None:
    """First the slides, over the board before the move; then the merges and the new tile."""
    slides = turn.slides if turn and elapsed < SLIDE_MS else ()
    moving = {slide.source for slide in slides}
    popping = {tile.cell for tile in (*turn.merges, turn.new_tile)} if turn and not slides else ()
    pygame.display.get_surface().fill("gray12")
    for row, values in enumerate(before if slides else after):
        for column, value in enumerate(values):
            cell = (row, column)
            draw_tile(cell, 0)
            if cell in popping:
                draw_tile(cell, value, min(1, 0.6 + 0.4 * (elapsed - SLIDE_MS) / POP_MS))
            elif cell not in moving:
                draw_tile(cell, value)
    for source, target, value in slides:
        draw_tile(pygame.Vector2(source).lerp(target, elapsed / SLIDE_MS), value)
    pygame.display.flip()


def play(game: Game2048, demo_moves: int = 0) -> Game2048:
    clock, before, turn, elapsed = pygame.time.Clock(), game.board, None, 0
    while True:
        events = pygame.event.get()
        if any(event.type == pygame.QUIT for event in events):
            return game
        keys = [event.key for event in events if event.type == pygame.KEYDOWN]
        if demo_moves and (not turn or elapsed > SLIDE_MS + POP_MS):
            if game.move_count >= demo_moves or game.is_over:
                return game
            keys.append(pygame.K_h)
        for key in keys:
            board = game.board
            move = game.hint().move if key == pygame.K_h and not game.is_over else ARROWS.get(key)
            if move is not None and game.play(move):
                before, turn, elapsed = board, game.last_turn, 0
            elif key == pygame.K_z and game.undo():
                turn = None
            elif key == pygame.K_n:
                game, turn = Game2048(SIZE), None
        pygame.display.set_caption(f"{'Game over' if game.is_over else '2048'}: {game.score}")
        draw(before, game.board, turn, elapsed)
        elapsed += clock.tick(60)


if __name__ == "__main__":
    moves = int(sys.argv[1]) if sys.argv[1:] else 0
    pygame.init()
    pygame.display.set_mode((SIZE * CELL, SIZE * CELL))
    played = play(Game2048(SIZE, seed=482137 if moves else None), moves)
    print(f"score {played.score}: {played.board}")
