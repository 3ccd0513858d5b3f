"""`rules-engine serve`."""

from __future__ import annotations

import argparse
import os
import sys
from typing import BinaryIO

from rules_engine import LimitError
from rules_engine.cli import common
from rules_engine.protocol.live import LiveSession
from rules_engine.protocol.rpc import Dispatcher, refusal
from rules_engine.toolkit import Catalog, limits


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_plugin(parser)


def run(args: argparse.Namespace) -> int:
    requests, replies = _claim_streams()  # first, since a plugin may print as it is imported
    dispatcher = Dispatcher(LiveSession(Catalog(args.plugin)).methods())
    limit = limits.MAX_FILE_BYTES
    with requests, replies:
        while line := requests.readline(limit + 1):
            if len(line) > limit:
                while line and not line.endswith(b"\n"):
                    line = requests.readline(limit)
                reply: str | None = refusal(LimitError(f"a line is at most {limit:,} bytes"))
            else:
                reply = dispatcher.answer(line) if line.strip() else None
            if reply is not None:
                replies.write(reply.encode() + b"\n")
                replies.flush()
    return 0


def _claim_streams() -> tuple[BinaryIO, BinaryIO]:
    """Take standard input and output for the protocol alone.

    This swaps the descriptors, so that even a C library or a child process prints to stderr.
    """
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, replies
