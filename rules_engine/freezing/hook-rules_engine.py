"""PyInstaller cannot see what compiled code imports, nor the plugins, which are found by name."""

import ast
from importlib.metadata import entry_points
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

import rules_engine

_PACKAGE = Path(rules_engine.__file__).parent


def _imports_of_compiled_modules() -> set[str]:
    """Each is installed beside its source."""
    names = set()
    for source in _PACKAGE.rglob("*.py"):
        if any(path.suffix in (".so", ".pyd") for path in source.parent.glob(f"{source.stem}.*")):
            for node in ast.walk(ast.parse(source.read_bytes())):
                if isinstance(node, ast.Import):
                    names |= {alias.name for alias in node.names}
                elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                    names.add(node.module)
    return names


hiddenimports = ["rules_engine.rulesets", *sorted(_imports_of_compiled_modules())]
if any(_PACKAGE.glob("compiled__mypyc.*")):
    hiddenimports += ["rules_engine.compiled__mypyc", *collect_submodules("librt")]
for _folder in ("support", "core", "loading", "plugins"):
    hiddenimports += collect_submodules(f"rules_engine.{_folder}")
datas = collect_data_files("rules_engine", includes=["**/*.toml"])

for _plugin in entry_points(group="rules_engine"):
    _top = _plugin.module.partition(".")[0]
    hiddenimports += [_plugin.module, *collect_submodules(_top)]
    datas += collect_data_files(_top) + copy_metadata(_plugin.dist.name if _plugin.dist else _top)
