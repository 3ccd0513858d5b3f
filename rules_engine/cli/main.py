"""Choosing a verb, and turning errors into messages and exit codes."""

from __future__ import annotations

import argparse
import errno
import gc
import io
import os
import signal
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

import rules_engine
from rules_engine.cli.common import complain
from rules_engine.cli.stopping import Terminated, stop_by_exceptions
from rules_engine.toolkit import COMPILED, printable

# Only the chosen verb's module is imported, which keeps start-up short.
VERBS = {
    "detect": "show the matches on a board",
    "resolve": "run a board's chain, step by step",
    "play": "play a game in the terminal, or from a list of moves",
    "replay": "show a saved game and verify it",
    "simulate": "let bots play many games and report on them",
    "tune": "find the move budget that gives a level some pass rate",
    "generate": "make a pack of puzzles, or of tuned levels",
    "solve": "solve a puzzle, find the best score, or prove who wins",
    "studio": "edit a ruleset and play it in the browser",
    "publish": "write a game or a pack of levels as a static web site",
    "serve": "host games over JSON-RPC on standard input and output",
    "new": "start a ruleset or a plugin package",
    "check": "check rulesets and run their examples",
    "list": "list the rulesets and parts on offer",
    "export": "write a ruleset with extends and overrides resolved",
    "schema": "write a JSON Schema of rulesets, for editors",
}

BAD_INPUT = 2
INTERRUPTED = 130
CLOSED_PIPE = 141


class _Parser(argparse.ArgumentParser):
    _mixing = False

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        """Before Python 3.12, an optional positional that follows an option would be dropped."""
        if self._subparsers is not None or self._mixing:
            return super().parse_known_args(args, namespace)
        self._mixing = True
        try:
            return self.parse_known_intermixed_args(args, namespace)
        finally:
            self._mixing = False

    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def build_parser(verb: str | None = None) -> argparse.ArgumentParser:
    build = "compiled" if COMPILED else "interpreted"
    parser = _Parser(
        prog="rules-engine",
        description="A rules engine for grid matching games.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--version", action="version", version=f"%(prog)s {rules_engine.__version__} {build}"
    )
    verbs = parser.add_subparsers(dest="verb", metavar="VERB", required=True)
    for name, summary in [(verb, VERBS[verb])] if verb in VERBS else VERBS.items():
        sub = verbs.add_parser(
            name, help=summary, description=summary.capitalize() + ".", allow_abbrev=False
        )
        if name == verb:
            module = import_module(f"rules_engine.cli.{name}")
            module.configure(sub)
            sub.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str]) -> int:
    args = build_parser(argv[0] if argv else None).parse_args(argv or ["--help"])
    try:
        return int(args.run(args))
    except rules_engine.RulesEngineError as error:
        complain(error)
        return BAD_INPUT
    except Terminated:
        raise
    except KeyboardInterrupt:
        return INTERRUPTED


def _is_closed_pipe(error: OSError) -> bool:
    # Windows says EINVAL, as it does for a bad file name.
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def run() -> NoReturn:
    gc.freeze()  # searching the imports for garbage would be a tenth of a short run
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # the caller closed it
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    warnings.formatwarning = lambda message, *_: f"note: {printable(str(message))}\n"
    stop_by_exceptions()
    try:
        try:
            code = main(sys.argv[1:])
        finally:
            sys.stdout.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or the flush at exit would fail too
        code = CLOSED_PIPE if _is_closed_pipe(error) else BAD_INPUT
        if code == BAD_INPUT:
            with suppress(OSError):
                complain(
                    f"{error.filename or 'cannot write the output'}: {error.strerror or error}"
                )
    except Terminated as stop:
        signal.raise_signal(stop.args[0])
        raise
    sys.exit(code)
