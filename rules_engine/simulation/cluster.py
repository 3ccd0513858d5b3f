"""Reaching a Dask cluster, as a standard executor."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any

from rules_engine import RulesEngineError, extras
from rules_engine.core.text import quote

_PATIENCE = 5  # seconds, for the scheduler and then for its first worker
# Dask would read an empty host, or an empty address, as a request for its defaults.
_ADDRESS = re.compile(r"([a-z]+://)?([\w.-]+|\[[0-9a-fA-F:.]+\]):(?P<port>[0-9]{1,5})")


@contextmanager
def connect(address: str) -> Iterator[tuple[Executor, int]]:
    """An executor for the scheduler at `address`, and how many tasks it can run at once."""
    parts = _ADDRESS.fullmatch(address)
    if not parts or not 0 < int(parts["port"]) < 65536:
        raise RulesEngineError(f"a scheduler's address is tcp://HOST:PORT, not {quote(address)}")
    extras.require("dask", "distributed")
    import distributed

    # Dask logs a traceback for each failure that it also raises, and for each cancelled task.
    for name in ("distributed", "distributed.client", "tornado.application", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    new_client: Any = distributed.Client
    try:
        client = new_client(address, timeout=_PATIENCE, set_as_default=False)
    except Exception as error:
        cause = error.__cause__ or error
        raise RulesEngineError(f"cannot reach the scheduler at {address}: {cause}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_PATIENCE)
        except TimeoutError:
            raise RulesEngineError(f"the scheduler at {address} has no workers") from None
        yield client.get_executor(pure=False), max(1, sum(client.nthreads().values()))
