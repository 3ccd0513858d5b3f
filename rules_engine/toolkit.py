"""All that the tools use of the engine beyond its public names. None of it is promised."""

from rules_engine.core.grid.board import cells_of, layers_of, with_codes
from rules_engine.core.grid.board_input import split_boards
from rules_engine.core.grid.symbols import split_piece
from rules_engine.core.play.clock.live import shown_game
from rules_engine.core.play.explorer import Explorer
from rules_engine.core.play.game import state_of
from rules_engine.core.play.ruleset import book_of, game_on, plain_game
from rules_engine.core.play.source import LevelProfile, MoveProfile, rules_in, without_looks
from rules_engine.core.play.view import board_view, view
from rules_engine.core.resolution.loop import advance, advance_one
from rules_engine.core.resolution.outcome import STUCK
from rules_engine.core.resolution.phases import Phases, begin
from rules_engine.core.resolution.progress import Phase
from rules_engine.core.resolution.state import State
from rules_engine.core.resolution.timings import FRAMES_A_SECOND
from rules_engine.loading.building.colors import parse_color
from rules_engine.loading.building.level import MOVES_LEFT, STARS
from rules_engine.loading.examples import Verdict, run_examples
from rules_engine.loading.formats.document import (
    Document,
    checked_document,
    dotted,
    parse_document,
    read_document,
    read_ruleset,
)
from rules_engine.loading.formats.export import export, is_plain_word
from rules_engine.loading.formats.options import (
    Key,
    Option,
    alternatives,
    bare,
    check,
    describe,
    options_of,
)
from rules_engine.loading.formats.sections import SECTIONS, Section
from rules_engine.loading.formats.spec import FORMAT, RulesetSpec
from rules_engine.loading.formats.theme_spec import Languages, ThemeSpec
from rules_engine.loading.goal_checks import check_goals
from rules_engine.loading.load import layout_of, load_document, source_of, starts_live, vary
from rules_engine.loading.load_game import annotated, retimed
from rules_engine.loading.plugins import hooks
from rules_engine.loading.plugins.catalog import BUILT_IN, Catalog, Offer
from rules_engine.loading.plugins.plugin_source import PluginFile
from rules_engine.support import extras, limits
from rules_engine.support.blame import blame
from rules_engine.support.build import COMPILED, warn_if_slow
from rules_engine.support.chance import seed_from
from rules_engine.support.digest import Digest
from rules_engine.support.errors import Problem
from rules_engine.support.files import (
    FileKind,
    check_writable,
    decode,
    is_read_only,
    read_text,
    replacing,
    rewrite_text,
    write_text,
)
from rules_engine.support.integers import as_integer
from rules_engine.support.machine import MOST_PROCESSES, cores
from rules_engine.support.wording import printable, quote, unknown
