"""`rules-engine studio`."""

from __future__ import annotations

import argparse
import threading
import webbrowser

from rules_engine.cli import common
from rules_engine.protocol.rpc import Dispatcher
from rules_engine.toolkit import Catalog, extras, warn_if_slow


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "ruleset", metavar="RULESET", nargs="?", help="the file to edit, or a bundled name to copy"
    )
    common.add_plugin(parser)
    parser.add_argument("--port", metavar="N", type=_port, help="by default, one that is free")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def run(args: argparse.Namespace) -> int:
    extras.require("studio", "starlette", "uvicorn")
    from rules_engine.studio import server
    from rules_engine.studio.session import StudioSession

    session = StudioSession(Catalog(args.plugin), args.ruleset)
    with server.listen(args.port) as listener:
        address = f"http://{server.HOST}:{listener.getsockname()[1]}/"
        print(f"The studio is at {address} (Ctrl+C stops it)", flush=True)
        warn_if_slow()
        if not args.no_browser:  # on a thread, since some browsers return only when closed
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        try:
            server.serve(Dispatcher(session.methods()), listener)
        finally:
            session.simulator.stop(wait=2)  # for its worker processes to stop
    return 0


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) < 2**16):
        raise argparse.ArgumentTypeError(f"expected a port from 0 to 65535, not {text!r}")
    return int(text)
