"""Telling the user how to install an optional part."""

from __future__ import annotations

from importlib import util
from pathlib import Path

from rules_engine.support.errors import RulesEngineError

_DISTRIBUTION = "grid-match-engine"


class MissingExtraError(RulesEngineError, ImportError):
    """An optional library is not installed."""


def require(extra: str, *modules: str) -> None:
    """Raise, with a command that installs `extra`, unless all of `modules` can be imported."""
    for module in modules:
        if util.find_spec(module) is None:
            command = f'pip install "{requirement(extra)}"'
            raise MissingExtraError(f"this needs the {extra!r} extra. Install it with: {command}")


def requirement(extra: str = "") -> str:
    """This project as pip can find it again. It is on no index, so never by name alone."""
    import json
    from importlib import metadata  # slow to import

    name = f"{_DISTRIBUTION}[{extra}]" if extra else _DISTRIBUTION
    checkout = Path(__file__).resolve().parents[2]
    if (checkout / "rulesets").is_dir() and (checkout / "pyproject.toml").is_file():
        return f"{name} @ {checkout.as_uri()}"
    try:
        source = json.loads(metadata.distribution(_DISTRIBUTION).read_text("direct_url.json") or "")
    except (metadata.PackageNotFoundError, ValueError):
        return f"{name} @ URL_OF_THE_PROJECT"
    vcs = source.get("vcs_info")
    if vcs:
        return f"{name} @ {vcs['vcs']}+{source['url']}@{vcs['commit_id']}"
    return f"{name} @ {source['url']}"
