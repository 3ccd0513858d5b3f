"""`rules-engine studio`."""

from __future__ import annotations

import argparse
from contextlib import nullcontext

from rules_engine.authoring.packs import levels_in
from rules_engine.cli import common
from rules_engine.protocol.rpc import Dispatcher
from rules_engine.toolkit import Catalog, extras, warn_if_slow


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "ruleset",
        metavar="RULESET",
        nargs="?",
        help="a file or a folder to edit, or a bundled name to copy",
    )
    common.add_plugin(parser)
    parser.add_argument("--port", metavar="N", type=_port, help="by default, one that is free")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def run(args: argparse.Namespace) -> int:
    extras.require("studio", "starlette", "uvicorn")
    from rules_engine.studio import server
    from rules_engine.studio.access import Access, in_browser
    from rules_engine.studio.pack import PackSession
    from rules_engine.studio.session import StudioSession

    catalog, levels = Catalog(args.plugin), args.ruleset and levels_in(args.ruleset, args.plugin)
    session = (
        PackSession(catalog, args.ruleset, levels)
        if levels
        else StudioSession(catalog, args.ruleset)
    )
    with server.listen(args.port) as listener:
        port = listener.getsockname()[1]
        access = Access(port)
        address = f"http://{server.HOST}:{port}/?token={access.token}"
        print(f"The studio is at {address} (Ctrl+C stops it)", flush=True)
        warn_if_slow()
        try:
            with nullcontext() if args.no_browser else in_browser(address, port):
                server.serve(Dispatcher(session.methods()), session.shelf, listener, access)
        finally:
            session.thinker.stop()
            session.simulator.stop(wait=2)  # for its worker processes to stop
    return 0


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) < 2**16):
        raise argparse.ArgumentTypeError(f"expected a port from 0 to 65535, not {text!r}")
    return int(text)
