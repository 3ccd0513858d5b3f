"""A host that keeps its own board, input and clock, and asks the engine only to `resolve`."""

import rules_engine

EMPTY, RED, GREEN, BLUE, YELLOW, GARBAGE = range(-1, 5)
SYMBOLS = {EMPTY: ".", RED: "R", GREEN: "G", BLUE: "B", YELLOW: "Y", GARBAGE: "#"}


class Host:
    def __init__(self):
        self.rules = rules_engine.load("puyo")
        self.width = self.rules.width
        self.cells = [EMPTY] * (self.width * self.rules.height)  # row by row, from the top
        self.score = 0
        self.counters = None  # such as points left over towards the next piece of garbage

    def lock(self, x, *colors):
        """The host's own falling piece has landed. The engine's gravity closes any gap."""
        for y, color in enumerate(colors):
            self.cells[y * self.width + x] = color
        return self.resolve()

    def resolve(self, **changes):
        grid = [self.cells[i : i + self.width] for i in range(0, len(self.cells), self.width)]
        board = self.rules.board(grid, values=SYMBOLS)
        result = self.rules.resolve(board, counters=self.counters, **changes)
        self.cells = [value for row in result.board.array(SYMBOLS) for value in row]
        self.score += result.score
        self.counters = result.counters
        return result


def main():
    host = Host()

    def report(what, result):
        sent = result.counters["nuisance"]
        print(f"{what}: {result.chains} chains, {result.score} points, {sent} garbage sent")

    for x, *colors in [(0, RED, RED), (0, GREEN, RED), (1, GREEN, GREEN), (2, YELLOW, BLUE)]:
        host.lock(x, *colors)
    report("garbage arrives", host.resolve(put={(3, 0): "#", (5, 0): "#"}))
    report("a pair lands", host.lock(1, GREEN, RED))
    report("a hammer strikes", host.resolve(hit=[(5, 12)]))
    print("score", host.score, "bottom row", host.cells[-host.width :])


if __name__ == "__main__":
    main()
