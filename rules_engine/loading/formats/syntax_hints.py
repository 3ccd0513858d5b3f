"""The likely cause of a syntax error, which is often a character that looks harmless."""

import re

_HINTS = {
    r"^\s*```": "remove the Markdown fence",
    r"[^\S \t]": "this line has a no-break or full-width space",
    "[“”‘’]": "use straight quotes",
    r"[=\[{,]\s*#": 'a # starts a comment unless it is quoted, as in "#"',
    r"^ *\t[^=]*$": "indent with spaces, not tabs",
}


def syntax_hint(line: str) -> str:
    """Words to add to the parser's message; none if nothing stands out."""
    return next((f"; {hint}" for sign, hint in _HINTS.items() if re.search(sign, line[:500])), "")
