"""What runs in Pyodide under Node, to compile the modules that a site would import."""

from __future__ import annotations

import marshal
import sys
import zipfile
from importlib import import_module
from pathlib import Path

from rules_engine.toolkit import Catalog

# The engine imports these only when it comes to need them.
_LATE = ["rules_engine.publishing.guest", "rules_engine.core.play.clock.records", "webcolors"]


def compile_into(archive: str, site: str) -> None:
    """Each is named as its source is, under `site` or in the standard library, but for a `c`."""
    for name in _LATE:
        import_module(name)
    Catalog()
    used = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
    library = next(entry for entry in sys.path if entry.endswith(".zip"))
    sources = {Path(file) for file in used} | {*Path(site, "rules_engine").rglob("*.py")}
    with zipfile.ZipFile(library) as standard, zipfile.ZipFile(archive, "w") as compiled:
        compiled.writestr("head_start.marshal", marshal.dumps(sys.modules["head_start"].compiled))
        for path in sorted(each for each in sources if each.suffix == ".py"):
            if path.is_relative_to(site):
                name, source = path.relative_to(site).as_posix(), path.read_bytes()
            else:
                name = path.relative_to(library).as_posix()
                source = standard.read(name)
            compiled.writestr(f"{name}c", _compiled(source, str(path)))


def _compiled(source: bytes, file: str) -> bytes:
    import py_compile
    import tempfile

    # A dataclass with none takes its time to make one up.
    reads_docstrings = "pyodide" in file or b"@dataclass" in source
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "module.py").write_bytes(source)
        py_compile.compile(
            f"{folder}/module.py", f"{folder}/module.pyc", file, doraise=True,
            optimize=0 if reads_docstrings else 2,
            invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        )  # fmt: skip
        return Path(folder, "module.pyc").read_bytes()
