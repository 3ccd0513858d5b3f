"""The token, which keeps the machine's other users out of the studio.

It outlasts a restart, so that an open tab carries on. But anyone may take the port in between, so
the page never sends it: `token.js` and `Access` each prove to the other that they know it.
"""

from __future__ import annotations

import hmac
import os
import secrets
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

_SECRET_BYTES = 32


class Access:
    def __init__(self, port: int) -> None:
        self.token = _sign(_secret(), str(port))[:32]  # of no use on another port
        self._run = secrets.token_hex(16)

    def admits(self, authorization: str) -> bool:
        """A program gives the token itself, and the page a signature that ends with this run."""
        scheme, _, given = authorization.partition(" ")
        return scheme.lower() == "bearer" and any(
            hmac.compare_digest(given.strip().encode(), right.encode())
            for right in (self.token, _sign(self.token.encode(), f"page {self._run}"))
        )

    def proof(self, challenge: str) -> dict[str, str]:
        """The headers by which the page knows its own studio."""
        signature = _sign(self.token.encode(), f"studio {challenge}")
        return {"Studio-Proof": signature, "Studio-Run": self._run}


@contextmanager
def in_browser(address: str, port: int) -> Iterator[None]:
    """Opens it through a private file, since every user can read a browser's command line."""
    # A browser that is a snap, as Ubuntu's are, can read neither hidden folders nor /tmp.
    folder = Path.home() if os.path.isdir("/snap") else _folder()
    page = folder / f"rules-engine-studio-{port}.html"
    with suppress(OSError):  # the address has been printed
        _write_private(page, f'<meta http-equiv="refresh" content="0;url={address}">'.encode())
        # On a thread, since some browsers return only when closed.
        threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
    try:
        yield
    finally:
        with suppress(OSError):
            page.unlink()


def _sign(key: bytes, text: str) -> str:
    return hmac.new(key, text.encode(), "sha256").hexdigest()


def _folder() -> Path:
    return platformdirs.user_state_path("rules-engine").absolute()


def _secret() -> bytes:
    path = _folder() / "studio-secret"
    with suppress(OSError), path.open("rb") as file:
        if _is_private(os.fstat(file.fileno())) and len(kept := file.read()) == _SECRET_BYTES:
            return kept
    secret = secrets.token_bytes(_SECRET_BYTES)
    with suppress(OSError):  # then it lasts for this run
        _write_private(path, secret)
    return secret


def _is_private(status: os.stat_result) -> bool:
    """On Windows a user's folders are, and modes mean nothing."""
    return sys.platform == "win32" or (status.st_uid == os.getuid() and not status.st_mode & 0o077)


def _write_private(path: Path, data: bytes) -> None:
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(data)
