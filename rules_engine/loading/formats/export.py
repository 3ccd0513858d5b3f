"""Writing a resolved ruleset as text that loads back equal."""

from __future__ import annotations

from typing import Any, Literal

from rules_engine.core.play.ruleset import Ruleset
from rules_engine.support.errors import RulesetError

# PyYAML knows only some of YAML 1.1's words, and some readers ignore their case.
_NOT_TEXT = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}


def is_plain_word(text: str) -> bool:
    """Whether it needs no quotes, whichever YAML version a reader follows."""
    return text.isascii() and text.isidentifier() and text.lower() not in _NOT_TEXT


def export(rules: Ruleset, language: Literal["toml", "yaml"] = "toml") -> str:
    data = rules.as_dict()
    if language == "toml":
        import tomli_w

        try:
            return tomli_w.dumps(data, multiline_strings="\\r" not in repr(data))
        except TypeError:
            raise RulesetError("a tile's data holds a null, which TOML lacks: use YAML") from None
    import yaml

    class Dumper(yaml.SafeDumper):
        def ignore_aliases(self, data: Any) -> bool:
            return True

    def represent_text(dumper: yaml.SafeDumper, text: str) -> yaml.Node:
        style = "|" if "\n" in text and text.isascii() else None if is_plain_word(text) else '"'
        return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)

    Dumper.add_representer(str, represent_text)
    return yaml.dump(data, Dumper=Dumper, sort_keys=False, allow_unicode=True, width=100)
