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


def newer_toml_hint(line: str) -> str:
    """The same for what TOML 1.1 allows and Python does not read."""
    line = line[:500]
    bare = re.sub(r"""\"(\\.|[^"\\])*"|'[^']*'|#.*""", "", line)
    if re.search(r",\s*}", bare):
        what = "a comma before }"
    elif bare.count("{") > bare.count("}") or bare.lstrip("] ").rstrip() == ",":
        what = "a { table } over several lines"
    elif re.search(r"(?<!\\)\\(e|x[0-9a-fA-F]{2})", line):
        what = r"an escape like \e or \x41"
    else:
        return ""
    return f"; {what} is TOML 1.1, and rulesets are TOML 1.0"
