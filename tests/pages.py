"""Handling the web pages as people do."""

import re
import time

HEX_RADIUS = 100 / 3**0.5
TIMES = {False: "By turns", True: "In real time"}
PHONE = {"viewport": {"width": 360, "height": 560}, "has_touch": True, "is_mobile": True}


class Page:
    """The page as a designer handles it. `page["#id"]` is a locator."""

    def __init__(self, tab, ready="#workspace.loaded:not(:has([aria-busy=true]))"):
        self.tab, self.ready = tab, ready

    def __getitem__(self, selector):
        return self.tab.locator(selector)

    def settle(self):
        self.tab.wait_for_selector(self.ready)

    def view(self, name):
        self[f"nav [data-tab={name}]"].click()

    def edit(self, text):
        """And wait until it has been tried."""
        shown = self["#workspace"].get_attribute("data-tab")
        hidden = not self["#text"].is_visible()
        if hidden:
            self.view("source")
        self["#verdict"].evaluate("(verdict) => verdict.replaceChildren()")
        self["#text"].fill(text)
        self.tab.wait_for_selector("#verdict:not(:empty)")
        if hidden:
            self.view(shown)
        self.settle()

    def retype(self, selector, text):
        """In Firefox, Playwright's `fill` appends to what a number field holds."""
        self[selector].select_text()
        self.tab.keyboard.type(text)

    def text(self):
        self.settle()
        return self["#text"].input_value()

    def reload(self):
        self.tab.reload()
        self.settle()

    def push(self, selector):
        """Wherever it is, so that the page does not scroll."""
        self[selector].evaluate("(button) => button.click()")
        self.settle()

    def press(self, *keys):
        for key in keys:
            self.tab.keyboard.press(key)
            self.settle()

    def button(self, action):
        return self[f"[data-action={action}]:visible"]

    def open(self, game, seed=None, live=False):
        """Another bundled game, in the studio."""
        self.tab.evaluate("void (window.confirm = () => true)")
        self["#verdict"].evaluate("(verdict) => verdict.replaceChildren()")
        self.push(f"[data-game='{game}']")
        self.tab.wait_for_selector("#verdict:not(:empty)", state="attached")
        self.settle()
        if self["#switch-time:not([hidden])"].all_text_contents() == [TIMES[live]]:
            self.push("#switch-time")
        if seed is not None:
            self["#seed"].evaluate("(box, seed) => (box.value = seed)", str(seed))
            self.push("#seed-form button")

    def played(self):
        self.settle()
        return [tuple(map(int, move.split(","))) for move in self["#played"].text_content().split()]

    def locator(self, board=0):
        """A function from a cell of a visible board to where it is in the window."""
        scale, left, top, is_hex = (
            self[".board:visible"]
            .nth(board)
            .evaluate(
                """(board) => {
                const { a, e, f } = board.getScreenCTM();
                return [a, e, f, board.hasAttribute("data-hex")];
            }"""
            )
        )

        def locate(x, y):
            at = (100 * x + 50, 100 * y + 50)
            if is_hex:
                at = (at[0] + 50 * (round(y) % 2), HEX_RADIUS * (1 + 1.5 * y))
            return left + scale * at[0], top + scale * at[1]

        return locate

    def point(self, x, y):
        return self.locator()(x, y)

    def tiles(self, group, board=0):
        """Those of a group of marks, by the cell that each is nearest."""
        self.settle()
        drawn = (
            self[".board:visible"]
            .nth(board)
            .evaluate(
                """(board, group) => [
                board.hasAttribute("data-hex"),
                [...board.querySelectorAll(`.${group} .tile`)].map(({ style, dataset }) =>
                    [...`${style.translate} 0`.split(" ", 2).map(parseFloat), dataset.symbol]),
            ]""",
                group,
            )
        )
        cells = {}
        for left, top, symbol in drawn[1]:
            y = round((top / HEX_RADIUS - 1) / 1.5 if drawn[0] else (top - 50) / 100)
            cells[round((left - 50 - 50 * (drawn[0] and y % 2)) / 100), y] = symbol
        return cells

    def click(self, *cells, **options):
        for cell in cells:
            self.tab.mouse.click(*self.point(*cell), **options)
        self.settle()

    def drag(self, first, *rest, **options):
        self.tab.mouse.move(*self.point(*first))
        self.tab.mouse.down(**options)
        for cell in rest:
            self.tab.mouse.move(*self.point(*cell))
        self.tab.mouse.up(**options)
        self.settle()

    def paste(self, board):
        self.view("inspect")
        self["#board-text"].fill(board)
        self.settle()

    def play_from(self, board):
        self.paste(board)
        self["#to-play"].click()
        self["#play"].wait_for()
        self.settle()

    def drawn(self):
        """The visible board's tiles as rows joined by /, less the empty rows on top."""
        self.settle()
        rows = self[".board:visible"].evaluate(
            """(board) => {
                const { y: top, width, height } = board.viewBox.baseVal;
                const rows = (height + top) / 100;
                const grid = [...Array(rows)].map(() => Array(width / 100).fill(""));
                for (const tile of board.querySelectorAll(".tiles .tile")) {
                    const [x, y] = tile.style.translate.match(/\\d+/g).map((n) => (n - 50) / 100);
                    grid[y][x] += tile.dataset.symbol;
                }
                return grid.map((row) => row.map((symbol) => symbol || ".").join(""));
            }"""
        )
        return re.sub(r"^(\.+/)+", "", "/".join(rows))


class Mouse:
    def __init__(self, page):
        self.mouse = page.tab.mouse

    def down(self, point):
        self.mouse.move(*point)
        self.mouse.down()

    def move(self, point, milliseconds=0):
        self.mouse.move(*point)

    def up(self):
        self.mouse.up()


class Finger:
    """Chromium's own touch events. They carry their times, so a flick is one on any machine."""

    def __init__(self, page):
        self.session = page.tab.context.new_cdp_session(page.tab)
        self.now = 0

    def down(self, point):
        self.now = time.time()
        self._send("touchStart", point)

    def move(self, point, milliseconds=150):
        self.now += milliseconds / 1000
        self._send("touchMove", point)

    def up(self):
        self._send("touchEnd")

    def tap(self, point):
        self.down(point)
        self.up()

    def _send(self, kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        event = {"type": kind, "touchPoints": touches, "timestamp": self.now}
        self.session.send("Input.dispatchTouchEvent", event)


def slide(pointer, start, end, steps=3, milliseconds=150):
    for step in range(1, steps + 1):
        point = [a + (b - a) * step / steps for a, b in zip(start, end, strict=True)]
        pointer.move(point, milliseconds)
