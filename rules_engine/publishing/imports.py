"""Refusing a plugin that imports what the browser's Python lacks, whatever this one has."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator

from rules_engine import PluginError
from rules_engine.toolkit import PluginFile

# A test holds these two lists to the pinned Pyodide.
_WITHOUT_A_FILE = """
    _thread array atexit binascii builtins cmath collections.abc errno faulthandler fcntl gc
    itertools marshal math mmap os.path posix pyexpat select sys termios time unicodedata zlib
""".split()
_BROKEN = """
    asyncio.windows_events asyncio.windows_utils concurrent.futures.interpreter
    concurrent.interpreters encodings.mbcs encodings.oem multiprocessing.forkserver
    multiprocessing.popen_forkserver multiprocessing.popen_spawn_win32
    multiprocessing.resource_tracker multiprocessing.shared_memory multiprocessing.synchronize
""".split()


def check_imports(plugin: PluginFile, files: Iterable[str], left_out: Iterable[str]) -> None:
    """`left_out` are modules that `from package import name` must not find either."""
    present, absent = modules_in(files), {*_BROKEN, *left_out}
    for module, names in _imports(ast.parse(plugin.source)):
        lacking = absent.intersection(f"{module}.{name}" for name in names)
        if lacking or module not in present:
            raise PluginError(
                f"{plugin.path} imports {min(lacking, default=module)}, which a site lacks: it has "
                "only the engine, and as much of Python's standard library as Pyodide has"
            )


def imported_by(plugin: PluginFile) -> set[str]:
    """All the modules that it may import. One that it chooses as it runs counts as `importlib`."""
    found = set()
    for node in ast.walk(ast.parse(plugin.source)):
        for module, names in (
            _imports(node) if isinstance(node, ast.Import | ast.ImportFrom) else []
        ):
            tools = {f"{module}.{name}" for name in names if name in ("simulation", "testing")}
            found |= {module, *tools}
    return found | ({"importlib"} if b"__import__" in plugin.source else set())


def modules_in(files: Iterable[str]) -> set[str]:
    found = set(_WITHOUT_A_FILE)
    for path in files:
        if path.endswith((".py", ".so")):
            parts = path.partition(".")[0].removesuffix("/__init__").split("/")
            found |= {".".join(parts[: end + 1]) for end in range(len(parts))}
    return {name for name in found if not any(f"{name}.".startswith(f"{b}.") for b in _BROKEN)}


def _imports(node: ast.AST) -> Iterator[tuple[str, list[str]]]:
    """But for those under `if` or `try`, which may never be needed."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, []) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield "." * node.level + (node.module or ""), [alias.name for alias in node.names]
    elif not isinstance(node, ast.If | ast.Try):
        for child in ast.iter_child_nodes(node):
            yield from _imports(child)
