"""The studio's HTTP server: the page's files, and the protocol at /rpc."""

from __future__ import annotations

import os
import re
import socket
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from rules_engine import LimitError, RulesEngineError
from rules_engine.authoring.assets import FORMATS, Shelf
from rules_engine.protocol.rpc import Dispatcher, refusal
from rules_engine.studio.access import Access
from rules_engine.toolkit import limits

HOST = "127.0.0.1"
USUAL_PORT = 8642

_STATIC = Path(__file__).parent / "static"
# Stated here, since the system's own table may call a script plain text.
_MEDIA_TYPES = {
    ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml",
}  # fmt: skip
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; font-src 'self' data:; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
# With any port, since one may be forwarded to ours.
_LOOPBACK = re.compile(r"(localhost|127(\.[0-9]+){3}|\[::1\])(:[0-9]+)?")
_NO_TOKEN = "Send `Authorization: Bearer TOKEN`, with the token in the address that was printed"
_LARGEST_REQUEST = 8 * limits.MAX_RULESET_BYTES  # room for JSON's escapes


def listen(port: int | None) -> socket.socket:
    """A loopback socket on that port; with none, on the usual one or else any that is free."""
    try:
        listener = socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        cause = os.strerror(error.errno or 0)
        raise RulesEngineError(
            f"cannot listen on port {port}: {cause}. Leave --port out to get a free one"
        ) from None
    # asyncio does not set it on this socket, and a reply's body would wait 40 ms behind its head.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(dispatcher: Dispatcher, shelf: Shelf, listener: socket.socket, access: Access) -> None:
    app = _application(dispatcher, shelf, access)
    config = uvicorn.Config(
        app, log_level="warning", lifespan="off", ws="none", timeout_graceful_shutdown=2
    )
    uvicorn.Server(config).run([listener])


def _application(dispatcher: Dispatcher, shelf: Shelf, access: Access) -> Starlette:
    found = [path for path in _STATIC.rglob("*") if path.suffix in _MEDIA_TYPES]
    files = {path.relative_to(_STATIC).as_posix(): path for path in found}

    def page(request: Request) -> Response:
        """A reload must get these without the token. An asset's address is its own secret."""
        name = request.path_params.get("name", "index.html")
        if (asset := shelf.files.get(name)) is not None:
            return Response(asset, 200, _HEADERS, FORMATS[name.rpartition(".")[2]][1])
        path = files.get(name)
        if path is None:
            return PlainTextResponse("Not Found", 404)
        return Response(path.read_bytes(), 200, _HEADERS, _MEDIA_TYPES[path.suffix])

    async def rpc(request: Request) -> Response:
        headers = _HEADERS | access.proof(request.headers.get("studio-challenge", ""))
        if not access.admits(request.headers.get("authorization", "")):
            return PlainTextResponse(_NO_TOKEN, 401, headers | {"WWW-Authenticate": "Bearer"})
        media_type = request.headers.get("content-type", "").partition(";")[0]
        if media_type.strip().lower() != "application/json":
            return PlainTextResponse("Send application/json", 415)
        try:
            # On a thread, so that one slow request does not hold up the rest.
            reply = await run_in_threadpool(dispatcher.answer, await _body(request))
        except LimitError as error:
            reply = refusal(error)
        except ClientDisconnect:
            reply = None
        return Response(reply, 200 if reply else 204, headers, "application/json")

    routes = [Route("/rpc", rpc, methods=["POST"]), Route("/", page), Route("/{name:path}", page)]
    return Starlette(routes=routes, middleware=[Middleware(_OwnPageOnly)])


async def _body(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > _LARGEST_REQUEST:
            raise LimitError(f"a request is at most {_LARGEST_REQUEST:,} bytes")
    return bytes(body)


class _OwnPageOnly:
    """Refuses other sites (by Origin), and other names that resolve to this machine (by Host)."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        own = _LOOPBACK.fullmatch(host) and headers.get("origin") in (None, f"http://{host}")
        app = self._app if own else PlainTextResponse("The studio answers only its own page", 403)
        await app(scope, receive, send)
