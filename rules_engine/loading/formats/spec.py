"""The ruleset format: every key but the parts' own options."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from msgspec import Meta

from rules_engine.loading.formats.theme_spec import Languages, Special, ThemeSpec
from rules_engine.support import limits

FORMAT = 2

Int64 = Annotated[int, Meta(ge=-(2**63 - 1), le=2**63 - 1)]
Side = Annotated[int, Meta(ge=1, le=limits.MAX_CELLS)]
Amount = Annotated[int, Meta(ge=1, le=1_000_000_000)]
Frames = Annotated[int, Meta(ge=1, le=1_000_000)]
Rows = str | list[str]
PartTable = dict[str, Any]
Way = Literal["up", "right", "down", "left"]


@dataclass
class TileSpec:
    """One tile, under its symbol: `R = { name = "red" }`."""

    name: str | None = None
    """What to call it."""
    color: str | None = None
    """A CSS colour name or `#rrggbb`."""
    icon: Annotated[str, Meta(min_length=1, max_length=16)] | None = None
    """An emoji, or a few characters, that the studio and a published game draw for it."""
    image: str | None = None
    """Or a picture, by its path from this file."""
    look: Special | None = None
    """Or a built-in drawing, which says what it does."""
    aliases: list[str] = field(default_factory=list)
    """Other symbols for it in board text."""
    matches: bool | str = True
    """The tile that it matches as, or false for garbage."""
    wild: bool = False
    """It joins each colour beside it, but never bridges two."""
    weight: Annotated[int, Meta(ge=0, le=1_000_000)] | None = None
    """How often it is dealt: by default 1 for a plain colour and 0 for anything else."""
    becomes: str | None = None
    """The tile that a hit leaves in its place; `?` is random. Itself makes it indestructible."""
    fixed: bool = False
    """It never falls or swaps."""
    fuse: bool = False
    """It is hit at the start of the next step."""
    hole: bool = False
    """It is no cell at all: fixed, and never matched or hit."""
    data: dict[str, Any] = field(default_factory=dict)
    """Free data, for plugins, hosts and `data()` in formulas."""


@dataclass
class KindSpec:
    """A variant of many tiles at once, such as a striped one of each colour."""

    suffix: str
    """Added to the plain tile's symbol: `-` makes `R-`."""
    image: str | None = None
    """A picture that is drawn over the plain tile."""
    look: Special | None = None
    """Or a built-in drawing. The suffixes `-` and `|` have `row` and `column` by default."""
    tiles: str | list[str] | None = None
    """The plain tiles that it varies; by default every colour."""
    matches: bool = True
    """Whether it still matches as its colour."""
    weight: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    """How often each of its tiles is dealt."""
    becomes: str | None = None
    """What a hit leaves: a tile, another kind of the same colour, or `"plain"`."""
    fixed: bool = False
    """It never falls or swaps."""
    fuse: bool = False
    """It is hit at the start of the next step."""
    data: dict[str, Any] = field(default_factory=dict)
    """Free data, added to the plain tile's."""
    links: Way | list[Way] = field(default_factory=list)
    """The sides on which it is joined to a partner. It loses a link when that partner goes."""


@dataclass
class BoardSpec:
    """The board's shape, and what is on it when a game starts."""

    width: Side
    """Columns."""
    height: Side
    """Rows, hidden ones included."""
    hidden_rows: Annotated[int, Meta(ge=0)] = 0
    """Tiles in these top rows fall but never match."""
    layout: Rows | None = None
    """Board text with the holes, blockers and preset tiles. `?`, or `?` with a kind's suffix, is
    dealt in a random colour."""
    fill: Literal["none", "random", "no-match"] = "none"
    """How the layout's empty cells are dealt. A dealt board always has a legal move."""
    empty: list[str] = field(default_factory=list)
    """Other symbols for an empty cell in board text."""
    grid: Literal["square", "hex"] = "square"
    """On a hex grid, odd rows sit half a cell to the right, and a cell has six neighbours."""
    each: bool = False
    """Each player has a board, dealt alike, and their own place in the sequence of pieces."""


@dataclass
class ShapeSpec:
    """A tile's shape. `I = "####"` is short for `I = { shape = "####" }`."""

    shape: Rows
    """A drawing in `#` and `.`."""
    weight: Annotated[int, Meta(ge=0, le=1_000_000)] = 1
    """How often it is dealt, or how many are in the bag."""


@dataclass
class PiecesSpec:
    """Shaped pieces, for the move `piece`. Give `shapes` or `shape`."""

    shapes: dict[str, Rows | ShapeSpec] = field(default_factory=dict)
    """For each tile, the shape of the piece that is made of it."""
    shape: Rows | None = None
    """Or one shape, with a random tile in each cell. Digits from 1 may give the cells' order."""
    rotations: bool = False
    """Whether a piece can be given quarter turns."""
    bag: bool = False
    """Every one of `shapes` is dealt, in a random order, before any comes again."""
    hand: Annotated[int, Meta(ge=1, le=10)] = 1
    """How many pieces the player chooses from. More come when all have been played."""
    preview: Annotated[int, Meta(ge=0, le=100)] = 1
    """How many pieces the player sees after those in hand."""


@dataclass
class DealSpec:
    """A rule for new tiles: of pieces, and of whatever has no `weights` of its own.

    Each piece or tile comes from the first rule that holds and has a weight above 0, else by the
    tiles' own weights. A piece is dealt as it comes into view.
    """

    when: str | int | None = None
    """A turn formula."""
    first: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None
    """It serves just the first so many pieces."""
    weights: str | dict[str, Annotated[int, Meta(ge=0, le=1_000_000)] | str] | None = None
    """A tile formula for every colour, or a weight for each tile named; by default their own."""
    bag: bool = False
    """The weights are so many tiles in a bag, which is dealt out before it is filled again."""
    colors: Annotated[int, Meta(ge=1, le=limits.MAX_TILES)] | None = None
    """Once it has given so many different tiles, it gives no others."""


@dataclass
class LoopSpec:
    """How the resolution loop runs."""

    scan: Literal["board", "touched", "none"] | None = None
    """`touched` finds only matches through a cell that the move or the last step changed. With
    `none`, groups wait to be tapped. The default is `none` for `tap`, `touched` if a move that
    may cascade goes with it, and else `board`."""
    cascade: bool | None = None
    """Whether to look for new matches after a step; by default yes, unless groups wait."""
    clear: bool | None = None
    """Whether matches are cleared before `[[effects]]` run. By default yes, unless one of those
    sees to them, or `effects = []`."""
    max_steps: Annotated[int, Meta(ge=1, le=limits.MAX_STEPS)] = 1000
    """A turn with more steps raises `LimitError`."""


@dataclass
class CounterSpec:
    """A named number. `limit = 30` is short for `limit = { start = 30 }`."""

    start: Int64 | str = 0
    """Its value in a new game: a number, or a turn formula about the starting board."""
    move: str | int | None = None
    """A turn formula for its new value once a move is made, before anything settles."""
    step: str | int | None = None
    """A step formula for its new value, after each step is scored."""
    turn: str | int | None = None
    """A turn formula for its new value, after each turn is scored."""
    rest: str | int | None = None
    """A turn formula for its new value when the cascade has ended, before `[[after]]`."""
    each: bool = False
    """Each player has their own. Formulas read and set the mover's; `rival()` reads the next's."""
    others: str | int | None = None
    """With `each`: a turn formula for the new value of each player who did not move."""
    label: str | None = None
    """What screens call it; by default its name."""
    hidden: bool | Literal["live"] = False
    """Screens leave it out; with `"live"`, only those of a live game."""
    marks: Literal["column", "row"] | None = None
    """Pages and live screens mark the column, or the row, of that number."""


@dataclass
class TurnsSpec:
    """Who moves next, where there are several players."""

    again: str | int | None = None
    """A turn formula: if it holds, the mover has another turn, up to 100 in a row."""
    skip_stuck: bool = False
    """A player with no legal move is passed over, and the game is stuck only when all are."""


@dataclass
class ClockSpec:
    """It lets the game be played live, at 60 frames a second. Times are in frames.

    If a move drops or steers pieces, time passes in phases; else in flow.
    """

    delay: Frames = 10
    """How long a direction is held before it repeats."""
    repeat: Frames = 2
    """The time between repeats."""
    clear: str | int = 20
    """A step formula for how long its tiles take to go."""
    beat: str | int | None = None
    """A turn formula for the time between beats: turns of the clock's own, in which `beat` is 1."""
    fall: str | int = 30
    """In phases: a turn formula for how long a piece takes to fall `rows` rows."""
    rows: Frames = 1
    """Make it 100, say, to give `fall` and `soft` more finely, or below a frame a row."""
    soft: str | int | None = None
    """The same while DOWN is held; by default 2 frames a row."""
    hard_drop: bool = True
    """Whether DROP locks a piece at once. If not, pressing DOWN on the ground does."""
    lock: str | int = 30
    """A turn formula for how long it may lie on the ground; with 0, until it fails to fall."""
    resets: Annotated[int, Meta(ge=0, le=1_000_000)] = 15
    """How often a shift or a turn restarts that time, at each new depth."""
    landings: Frames | None = None
    """It locks at once on coming to the ground so many times."""
    settle: str | int = "4 + 2 * fell"
    """A turn formula for how long tiles take to fall, if any do. `fell` is the longest fall."""
    entry: str | int = 6
    """A turn formula for the time from the end of a turn to the next piece."""
    pace: Frames = 4
    """The time between presses, as `live.play` steers."""
    move: str | int = 6
    """In flow: a turn formula for how long a move's tiles take to arrive."""
    hover: str | int = 4
    """A turn formula for how long a tile waits before it falls, a row a frame."""
    stop: str | int | None = None
    """A step formula. With it, the beat waits while tiles clear or fall, and then so long."""
    hurry: Frames | None = None
    """The time between beats while RAISE is held."""


@dataclass
class GoalSpec:
    """One thing to do. Give one of `collect`, `clear`, `bring`, `score` and `when`."""

    collect: str | list[str] | None = None
    """Tiles of which `count` must go. One that a hit only turns into another of them has not."""
    clear: str | list[str] | None = None
    """A layer to wear away, or tiles of which none may be left."""
    bring: str | list[str] | None = None
    """Ingredients to bring to an exit, where they are taken as soon as they rest."""
    score: Amount | None = None
    """Points to reach."""
    when: str | None = None
    """A turn formula that must hold at the end of some turn."""
    label: str | None = None
    """What screens call it."""
    count: Amount | None = None
    """How many to collect or bring; of ingredients, by default all that the board starts with."""
    to: str | None = None
    """A layer that marks the exits; by default they are the last cells that tiles can fall to."""


@dataclass
class LevelSpec:
    """Goals for one player, and the moves or the time that they may take."""

    goals: Annotated[list[GoalSpec], Meta(min_length=1, max_length=limits.MAX_GOALS)]
    """What wins. The counters `goal_0`, `goal_1` and so on hold what is left of each."""
    moves: Annotated[int, Meta(ge=1, le=limits.MAX_BUDGET)] | None = None
    """The budget, in whole turns. It sets the counter `moves_left`."""
    seconds: Annotated[int, Meta(ge=1, le=limits.MAX_BUDGET)] | None = None
    """Or the time, with a `[clock]`. It sets `seconds_left`, of which by turns a move takes one."""
    stars: Annotated[list[Int64], Meta(max_length=10)] = field(default_factory=list)
    """The score for each star, rising. The counter `stars` says how many have been reached."""
    pieces: Annotated[list[str], Meta(min_length=1)] | None = None
    """A fixed queue, like `["RG", "BB"]`."""
    seed: Int64 | None = None
    """The seed of every game that is given no other, and of every simulated one."""
    tip: str | None = None
    """A line of teaching, which screens show over the board."""


@dataclass
class SearchSpec:
    """Advice for bots and the solver. It changes no rule."""

    value: str | int | None = None
    """A turn formula for how well a position stands. By default it is the progress towards a
    level's goals, and else the lead in points."""
    hopeless: str | int | None = None
    """A turn formula that holds only where the game can no longer be won. Such lines are cut."""
    least_chain: Annotated[int, Meta(ge=0, le=limits.MAX_STEPS)] | None = None
    """The fewest steps in any winning turn but the first. A last move with fewer is cut short."""


@dataclass
class ExampleSpec:
    """A case for `check`: a board to resolve or moves to play, and what must come of it."""

    name: str | None = None
    """What it shows."""
    board: Rows | None = None
    """The board to start from. Where players have their own, a list has one for each."""
    moves: list[list[int]] | None = None
    """Moves to play in a new game. Without them, the board is resolved."""
    pieces: list[str] | None = None
    """A fixed queue for those moves."""
    hit: list[list[int]] | None = None
    """Cells that the host hits, after any moves."""
    seed: int = 0
    """The seed."""
    overrides: dict[str, Any] = field(default_factory=dict)
    """Changes to the ruleset, for this example alone."""
    matches: int | None = None
    """Expected: how many matches the starting board has."""
    chains: int | None = None
    """Expected: the steps of the last turn."""
    score: int | None = None
    """Expected: all points, of all players."""
    after: Rows | None = None
    """Expected: the board at the end."""
    counters: dict[str, int] | None = None
    """Expected: some counters at the end. Quote a player's own: `"life.0" = 5`."""
    scores: list[int] | None = None
    """Expected of a game: each player's points."""
    over: bool | None = None
    """Expected of a game: whether it has ended."""
    winner: int | Literal["none"] | None = None
    """Expected of a game: who won, counted from 0."""
    player: int | None = None
    """Expected of a game: who is to move."""
    illegal: list[list[int]] | None = None
    """Expected of a game: moves that are refused at the end."""
    layers: dict[str, Rows] | None = None
    """Expected: some layers at the end."""


@dataclass
class RulesetSpec:
    """A ruleset for a grid matching game."""

    tiles: str | list[str] | dict[str, TileSpec]
    """The tiles: just their symbols, or a table for each."""
    board: BoardSpec
    """The board."""
    format: int = FORMAT
    """The version of the ruleset format. With 1, defaults and bundled games are as they were."""
    name: str | None = None
    """The game's name; by default the file's."""
    description: str | None = None
    """One line about it."""
    id: str | None = None
    """Any text. A site's players keep their progress while it stays the same."""
    extends: str | None = None
    """A ruleset to start from: a bundled name, or a path relative to this file."""
    overrides: dict[str, Any] = field(default_factory=dict)
    """Single values to change, by dotted key: `"detectors.0.min" = 5`."""
    plugins: list[str] | dict[str, str] = field(default_factory=list)
    """The plugins that it needs, optionally each with the path or git URL to install from."""
    players: Annotated[int, Meta(ge=1, le=limits.MAX_PLAYERS)] | str | list[str] = 1
    """How many players, or each one's own tile in order of play."""
    kinds: dict[str, KindSpec] = field(default_factory=dict)
    """Variants of the tiles, by name."""
    layers: dict[str, Rows] = field(default_factory=dict)
    """Named layers under the tiles, each drawn as rows of digits with `.` for 0; `""` is all 0."""
    loop: LoopSpec = field(default_factory=LoopSpec)
    """How the resolution loop runs."""
    tables: dict[str, Annotated[list[Int64], Meta(min_length=1)]] = field(default_factory=dict)
    """Lookup tables for formulas."""
    formulas: dict[str, str | int] = field(default_factory=dict)
    """Formulas by name. Any other can use one, as if its text stood there in brackets."""
    counters: dict[str, Int64 | CounterSpec] = field(default_factory=dict)
    """Named numbers, updated in this order."""
    detectors: list[PartTable] = field(default_factory=list)
    """What counts as a match."""
    effects: list[PartTable] = field(default_factory=list)
    """What else matches do, in order, besides being cleared. With `[]` they stay."""
    gravity: PartTable = field(default_factory=lambda: {"type": "none"})
    """How tiles settle."""
    refill: PartTable = field(default_factory=lambda: {"type": "none"})
    """How new tiles arrive."""
    scoring: PartTable = field(default_factory=dict)
    """How points are given; by default a point a cell."""
    move: PartTable | list[PartTable] | None = None
    """What a player does: one move, or several. It is needed only to play."""
    pieces: PiecesSpec | None = None
    """Shaped pieces."""
    deal: list[DealSpec] = field(default_factory=list)
    """Which tiles are dealt."""
    turns: TurnsSpec = field(default_factory=TurnsSpec)
    """Who moves next."""
    start: list[PartTable] = field(default_factory=list)
    """Effects that run once, on a dealt board. Their hits remove tiles at once."""
    settle: list[PartTable] = field(default_factory=list)
    """Effects that run whenever gravity rests. Their hits remove tiles at once, in no step."""
    after: list[PartTable] = field(default_factory=list)
    """Effects that run once a turn, each if its `when` holds."""
    endings: list[PartTable] = field(default_factory=list)
    """When the game ends. The first that holds counts."""
    level: LevelSpec | None = None
    """Goals and a budget of moves, in place of counters and endings written by hand."""
    clock: ClockSpec | None = None
    """How it is played in real time."""
    theme: ThemeSpec = field(default_factory=ThemeSpec)
    """How it looks and sounds on a page."""
    languages: Languages = field(default_factory=dict)
    """For each language, such as `ja`, [a page's words](publishing.md#languages) in it."""
    search: SearchSpec = field(default_factory=SearchSpec)
    """Advice for bots and the solver."""
    examples: list[ExampleSpec] = field(default_factory=list)
    """Cases that `check` runs. They are not inherited."""


def is_tile_data(key: Iterable[str | int]) -> bool:
    """Whether a key leads into the free `data` of a tile or a kind, in an override or not."""
    names = ".".join(map(str, key)).split(".")
    names = names[names.index("overrides") + 1 :] if "overrides" in names[:3] else names
    return len(names) > 3 and names[0] in ("tiles", "kinds") and names[2] == "data"
