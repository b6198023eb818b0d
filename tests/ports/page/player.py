"""Uses the page as a person does, and compares what it shows with a game in Python."""

import math
import time
from typing import NamedTuple

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput

from dropmerge import DISCARD, Direction, DropMerge

# Only a test that fails waits this long, and a busy machine should fail none.
PATIENCE_SECONDS = 120


class Screen(NamedTuple):
    width: int
    height: int
    has_touch: bool = True


DESKTOP = Screen(1200, 760, has_touch=False)
PHONE = Screen(375, 667)

KEYS = {
    "ArrowUp": Keys.UP,
    "ArrowRight": Keys.RIGHT,
    "ArrowDown": Keys.DOWN,
    "ArrowLeft": Keys.LEFT,
    "Control": Keys.CONTROL,
    "Enter": Keys.RETURN,
    "Escape": Keys.ESCAPE,
    "Space": Keys.SPACE,
    "Tab": Keys.TAB,
}

# Only Chromium emulates a phone. The others' windows are never that narrow, so they get a frame.
FRAME = """(width, height, url) => new Promise((resolve) => {
  const frame = Object.assign(document.createElement("iframe"), { width, height, src: url });
  frame.style = "position: fixed; inset: 0; border: 0";
  frame.onload = () => resolve(frame.contentWindow.focus());
  document.body.append(frame);
})"""

# The middle of the button with that name, once nothing covers it and it has stopped moving.
BUTTON = """(name) => {
  for (const button of document.querySelectorAll("button")) {
    if (!(button.ariaLabel ?? button.textContent).startsWith(name)) continue;
    button.scrollIntoView({ block: "nearest" });
    const { left, top, width, height } = button.getBoundingClientRect();
    const middle = [Math.round(left + width / 2), Math.round(top + height / 2)];
    const isStill = !button.closest(".card")?.getAnimations().length;
    if (isStill && button.contains(document.elementFromPoint(...middle))) return middle;
  }
}"""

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


def before_its_end(ended):
    """A finished game with its last move still to make, and with all its Undos."""
    game = ended.copy()
    game.restart()
    for move in ended.history[:-1]:
        game.play(move)
    return game


def at_time(local_time):
    """A script that stops the page's calendar. `Player.set_time` moves it."""
    return f"""Date = class extends Date {{
      constructor(...parts) {{
        super(...(parts.length ? parts : [sessionStorage.time ?? "{local_time}"]));
      }}
    }};"""


def eventually(read, is_right, wanted):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not is_right(found := read()):
        assert time.monotonic() < deadline, f"expected {wanted}, but found {found!r}"
        time.sleep(0.03)
    return found


class Part:
    """What a selector finds. Each check waits until it holds."""

    def __init__(self, player, selector):
        self.player, self.selector = player, selector

    def each(self, expression):
        script = f"(css) => [...document.querySelectorAll(css)].map((it) => {expression})"
        return self.player.run(script, self.selector)

    @property
    def text(self):
        return "".join(self.each("it.textContent.trim()"))

    @property
    def middle(self):
        (box,) = self.each("it.getBoundingClientRect().toJSON()")
        return round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)

    def has(self, expression, *values):
        wanted = f"{expression} of {self.selector} to be {values}"
        eventually(lambda: tuple(self.each(expression)), values.__eq__, wanted)

    def reads(self, *texts):
        self.has("it.textContent.trim()", *map(str, texts))

    def says(self, words):
        eventually(lambda: self.text, lambda text: words in text, f"{words!r} in {self.selector}")

    def is_shown(self, shown=True):
        self.has("it.getClientRects().length > 0", shown)

    def has_focus(self):
        self.has("it === document.activeElement", True)


class Player:
    """One tab."""

    def __init__(self, driver, origin, screen):
        self.driver, self.origin, self.screen = driver, origin, screen
        self.tab = driver.current_window_handle
        self._last_press = (math.inf, math.inf)

    def __getitem__(self, selector):
        return Part(self, selector)

    def run(self, function, *arguments):
        return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)

    def devtools(self, command, **parameters):
        """In Chromium only."""
        return self.driver.execute_cdp_cmd(command, parameters)

    def open(self, query=""):
        url, (width, height, has_touch) = f"{self.origin}/{query}", self.screen
        if self.driver.name == "chrome":
            size = {"width": width, "height": height, "deviceScaleFactor": 1}
            self.devtools("Emulation.setDeviceMetricsOverride", mobile=has_touch, **size)
            self.devtools("Emulation.setTouchEmulationEnabled", enabled=has_touch)
            self.driver.get(url)
        elif has_touch:
            self.driver.get(f"{self.origin}/blank")
            self.run(FRAME, width, height, url)
            self.driver.switch_to.frame(0)
        else:
            self.driver.get(url)
        eventually(lambda: self["#score"].text, bool, "the page to start")
        return self

    def reload(self):
        return self.open(self.run("() => location.search"))

    def another_tab(self):
        self.driver.switch_to.new_window("window")  # WebKit would leave a new tab hidden.
        return Player(self.driver, self.origin, self.screen).open()

    def come_back(self):
        self.driver.switch_to.window(self.tab)
        return self

    def set_time(self, local_time):
        self.run("(time) => { sessionStorage.time = time; }", local_time)

    def stored(self):
        return self.run("() => ({ ...localStorage })")

    def press(self, *keys):
        """Each is a letter, a name in KEYS, or such as "Control+s"."""
        actions = ActionChains(self.driver)
        for key in keys:
            held = [KEYS.get(part, part) for part in key.split("+")]
            for part in held:
                actions.key_down(part)
            for part in reversed(held):
                actions.key_up(part)
        actions.perform()

    def play(self, game, *moves):
        """Makes each move by its key, and in Python too."""
        for start in range(0, len(moves), 10):  # A busy machine times out on a whole game at once.
            self.press(*map(key_for, moves[start : start + 10]))
        for move in moves:
            game.play(move)

    def find_button(self, name):
        return eventually(lambda: self.run(BUTTON, name), bool, f"a button {name!r} to press")

    def click(self, *names):
        """With the mouse or a finger, and never so soon after the last as to make a double tap."""
        for name in names:
            if math.dist(self.find_button(name), self._last_press) < 60:
                time.sleep(0.55)
            self._last_press = self.find_button(name)
            self.gesture([self._last_press])

    def gesture(self, *strokes):
        """Each stroke presses at its first point, moves through the others, and lets go."""
        kind = "touch" if self.screen.has_touch else "mouse"
        actions = ActionBuilder(self.driver, mouse=PointerInput(kind, kind), duration=0)
        for first, *others in strokes:
            actions.pointer_action.move_to_location(*first).pointer_down()
            for point in others:
                actions.pointer_action.move_to_location(*point)
            actions.pointer_action.pointer_up()
        actions.perform()

    def swipe(self, across, down):
        """From the middle of the board."""
        x, y = self["#board"].middle
        self.gesture([(x + across * step // 5, y + down * step // 5) for step in range(6)])

    def sees(self, game):
        figures = [f"{game.score:,}", f"{game.move_count:,}", f"#{game.seed}"]
        self["#score, #moves, #number"].reads(*figures)
        if isinstance(game, DropMerge):
            figures = [game.now, game.next, game.undos_left, game.discards_left]
            self["#now, #next, #undos, #discards"].reads(*figures)
        eventually(lambda: self.run(SHOWS, cells_of(game)), bool, f"the board to show\n{game}\n")
