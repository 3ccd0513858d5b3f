"""Reaching a Dask cluster, as a standard executor."""

from __future__ import annotations

import asyncio
import logging
import re
import sys
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from typing import Any

from rules_engine import RulesEngineError
from rules_engine.toolkit import extras, quote

_PATIENCE = 5  # seconds, for the scheduler and then for its first worker
_WORKERS_TO_COME = 32  # an adaptive cluster grows only as far as there is work waiting
# Dask would read an empty host, or an empty address, as a request for its defaults.
_ADDRESS = re.compile(r"([a-z]+://)?([\w.-]+|\[[0-9a-fA-F:.]+\]):(?P<port>[0-9]{1,5})")


@contextmanager
def connect(address: str) -> Iterator[tuple[Executor, int]]:
    """An executor for the scheduler at `address`, and how many tasks it can run at once."""
    parts = _ADDRESS.fullmatch(address)
    if not parts or not 0 < int(parts["port"]) < 65536:
        raise RulesEngineError(f"a scheduler's address is tcp://HOST:PORT, not {quote(address)}")
    extras.require("dask", "distributed")
    dask = import_module("distributed")
    # Dask logs a traceback for each failure that it also raises, and for each cancelled task.
    for name in ("distributed", "distributed.client", "tornado.application", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    with ExitStack() as stack:
        try:
            asyncio.run(asyncio.wait_for(_greet(dask, address), _PATIENCE))
            client = stack.enter_context(dask.Client(address, set_as_default=False))
            with suppress(TimeoutError):
                client.wait_for_workers(1, timeout=_PATIENCE)
            threads = sum(client.nthreads().values())
        except Exception as error:
            cause = str(error) or f"no answer in {_PATIENCE} seconds"
            raise RulesEngineError(f"cannot reach the scheduler at {address}: {cause}") from error
        if not threads:
            print(f"note: waiting for the scheduler at {address} to get workers", file=sys.stderr)
        yield client.get_executor(pure=False), threads or _WORKERS_TO_COME


async def _greet(dask: Any, address: str) -> None:
    """A client's own timeout does not cover a server that accepts and then stays silent."""
    security = dask.Security().get_connection_args("client")
    async with dask.rpc(address, connection_args=security, timeout=2 * _PATIENCE) as server:
        kind = (await server.identity())["type"]
    if kind in ("Worker", "Nanny"):
        raise ConnectionError("that is a worker's address")
