"""Uses the page as a person does, and compares what it shows with a game in Python."""

import time

from playwright.sync_api import expect

from dropmerge import DISCARD, Direction, DropMerge

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}

# Read from where the tiles are on the screen, once they have come to rest.
SHOWS = """(wanted) => {
  const cells = [...document.querySelectorAll("#cells i")];
  const tiles = [...document.querySelectorAll("#tiles .tile")];
  const isAt = (place) => (tile) => {
    const cell = place.getBoundingClientRect();
    const { left, right, top, bottom } = tile.getBoundingClientRect();
    return left <= cell.left && cell.right <= right && top <= cell.top && cell.bottom <= bottom;
  };
  const shown = cells.map((cell) => tiles.filter(isAt(cell)).map((tile) => tile.innerText).join());
  return tiles.length === wanted.filter(Boolean).length &&
    shown.every((text, i) => Number(text) === wanted[i]);
}"""


def cells_of(game):
    if not isinstance(game, DropMerge):
        return [tile for row in game.board for tile in row]
    heights = reversed(range(game.rows))
    return [stack[at] if at < len(stack) else 0 for at in heights for stack in game.stacks]


def key_for(move):
    if isinstance(move, Direction):
        return f"Arrow{move.name.title()}"
    return "x" if move == DISCARD else str(move + 1)


def shelved(name, game):
    """The browser's storage with this game in progress."""
    return {"dropmerge:1:board": name, f"dropmerge:1:game:{name}": game.dumps()}


class Player:
    def __init__(self, page):
        self.page = page

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def open(self, query=""):
        self.page.goto(f"/{query}")
        expect(self["#score"]).not_to_be_empty()
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def play(self, game, *moves):
        """Makes each move by its key, and in Python too."""
        for move in moves:
            self.press(key_for(move))
            game.play(move)

    def middle(self, selector):
        box = self[selector].bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def swipe(self, across, down):
        """With a finger, from the middle of the board, and as quick however busy the machine."""
        x, y = self.middle("#board")
        touches = self.page.context.new_cdp_session(self.page)
        began = time.time()
        for step, kind in enumerate(["touchStart", *["touchMove"] * 5, "touchEnd"]):
            point = {"x": x + across * step / 5, "y": y + down * step / 5}
            touch = {"type": kind, "touchPoints": [] if kind == "touchEnd" else [point]}
            touches.send("Input.dispatchTouchEvent", touch | {"timestamp": began + step / 125})

    def stored(self):
        return self.page.evaluate("({ ...localStorage })")

    def sees(self, game):
        expect(self["#moves"]).to_have_text(f"{game.move_count:,}")
        expect(self["#score"]).to_have_text(f"{game.score:,}")
        expect(self["#number"]).to_have_text(f"#{game.seed}")
        if isinstance(game, DropMerge):
            figures = [game.now, game.next, game.undos_left, game.discards_left]
            expect(self["#now, #next, #undos, #discards"]).to_have_text(list(map(str, figures)))
        for _ in range(300):
            if self.page.evaluate(SHOWS, cells_of(game)):
                return
            self.page.wait_for_timeout(50)
        raise AssertionError(f"the board does not show\n{game}")
