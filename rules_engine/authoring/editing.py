"""Changing values in a ruleset's text, and leaving every other line and comment as it is."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from typing import Any

from rules_engine import RulesEngineError, Ruleset
from rules_engine.authoring.describe import as_toml
from rules_engine.toolkit import Key, is_plain_word, parse_document, source_of


def with_values(rules: Ruleset, text: str, file: str, values: Mapping[str, Any]) -> str:
    """`values` go by dotted key, and `rules` were loaded from this text."""
    for name, value in values.items():
        key = tuple(int(part) if part.isdecimal() else part for part in name.split("."))
        data = parse_document(text, file).data
        if key[-1] == "+":
            text = with_value(text, file, *_appended(data, key, value))
            continue
        text = with_value(text, file, _place(rules, data, name, key), value)
    return text


def with_value(text: str, file: str, key: Key, value: Any) -> str:
    """The result is read back, so nothing else can have changed."""
    wanted = parse_document(text, file).data
    if isinstance(value, str) and value.endswith("\n") and isinstance(_at(wanted, key), list):
        value = value.splitlines()  # a drawing that is a list of rows stays one
    _put(wanted, key, deepcopy(value), dict)
    language = file.lower().rpartition(".")[2]
    edit = {"yaml": _in_yaml, "yml": _in_yaml, "json": _in_json}.get(language, _in_toml)
    with suppress(RulesEngineError, LookupError, TypeError, ValueError):
        edited = edit(text, key, value)
        if parse_document(edited, file).data == wanted:
            return edited
    place = ".".join(map(str, key))
    raise RulesEngineError(f"{file}: cannot change {place} as it is written; set it by hand")


def _place(rules: Ruleset, data: dict[str, Any], name: str, key: Key) -> Key:
    """Where the file sets it; else its plain place, if that is in no inherited list."""
    if own := source_of(rules).resolved.place_of(key):
        return own
    held: Any = data
    for part in key:
        if isinstance(part, int) and isinstance(held, list):
            held = held[part] if part < len(held) else None
        elif isinstance(part, str) and isinstance(held, dict | None):
            held = (held or {}).get(part)
        else:
            return "overrides", name
    return key


def _appended(data: dict[str, Any], key: Key, value: Any) -> tuple[Key, Any]:
    """To the file's own list; else to what it adds to an inherited one."""
    if isinstance(own := _at(data, key[:-1]), list):
        return key[:-1], [*own, value]
    place = "overrides", ".".join(map(str, key))
    earlier = _at(data, place)
    return place, [
        *(earlier if isinstance(earlier, list) else [earlier]),
        value,
    ] if earlier else value


def _at(holder: Any, key: Key) -> Any:
    with suppress(LookupError, TypeError):
        for part in key:
            holder = holder[part if isinstance(holder, list) else str(part)]
        return holder
    return None


def _put(holder: Any, key: Key, value: Any, new_table: Any) -> None:
    for part in key[:-1]:
        if not isinstance(holder, list) and str(part) not in holder:
            holder[str(part)] = new_table()
        holder = holder[part if isinstance(holder, list) else str(part)]
    holder[key[-1] if isinstance(holder, list) else str(key[-1])] = value


def _in_json(text: str, key: Key, value: Any) -> str:
    data = json.loads(text)
    _put(data, key, value, dict)
    return json.dumps(data, indent=2, ensure_ascii=False) + "\n"


def _in_toml(text: str, key: Key, value: Any) -> str:
    import tomlkit

    document = tomlkit.parse(text)
    held = _at(document, key)
    if held and value and isinstance(held, list) and isinstance(value, list):
        _mend_list(held, value)
    else:
        _put(document, key, tomlkit.value(toml_value(value)), tomlkit.table)
    return tomlkit.dumps(document)


def _mend_list(held: Any, wanted: list[Any]) -> None:
    """Item by item, since a list may have comments between its items and within its tables."""
    import tomlkit

    def written(value: Any) -> Any:
        return value if isinstance(held, tomlkit.items.AoT) else tomlkit.value(toml_value(value))

    for index, value in enumerate(wanted):
        while len(held) > len(wanted) and held[index].unwrap() != value:
            del held[index]
        if index == len(held):
            held.append(written(value))
        elif isinstance(value, dict) and isinstance(held[index], tomlkit.items.Table):
            for name in held[index].keys() - value.keys():
                del held[index][name]
            held[index].update({k: v for k, v in value.items() if held[index].get(k) != v})
        elif held[index].unwrap() != value:
            held[index] = written(value)
    while len(held) > len(wanted):
        del held[-1]


def drawing(grid: list[list[Any]]) -> str:
    """Symbols, or a layer's values, as rows of text."""
    cells = [[str(cell or ".") for cell in row] for row in grid]
    width = max(len(cell) for row in cells for cell in row)
    gap = " " if width > 1 else ""
    return "".join(gap.join(cell.ljust(width) for cell in row).rstrip() + "\n" for row in cells)


def toml_value(value: Any) -> str:
    if isinstance(value, str) and value.endswith("\n"):
        return '"""\n' + "".join(f"{json_value(row)[1:-1]}\n" for row in value.splitlines()) + '"""'
    return as_toml(value)


def _in_yaml(text: str, key: Key, value: Any) -> str:
    """PyYAML keeps no comments, but it says where each value lies."""
    import yaml

    node: Any = yaml.compose(text, yaml.BaseLoader)
    indent = 0  # of the key that holds the node; -1 where no block can go
    for depth, part in enumerate(key):
        if isinstance(node, yaml.SequenceNode):
            node, indent = node.value[part], -1
            continue
        found = [(name, each) for name, each in node.value if name.value == str(part)]
        if not found:
            return _with_yaml_entry(text, node, key[depth:], value)
        indent, node = -1 if node.flow_style else found[0][0].start_mark.column, found[0][1]
    start, end = node.start_mark.index, _end_of(node, text)
    is_block = isinstance(node, yaml.CollectionNode) and not node.flow_style
    if (
        is_block
        and isinstance(value, list | dict)
        and value
        and (mended := _mended_block(text, node, key, value))
    ):
        return mended
    written = _yaml(value, indent)
    if is_block:  # it starts on a later line
        written = " " * max(0, indent + 2 - node.start_mark.column) + json_value(value)
    comments = "".join(f"{comment}\n" for comment in _comments_in(node, text, end))
    if written.startswith("|"):  # a comment after it would become part of its last row
        rest = text[end:].partition("\n")[0]
        written, end = f"|{rest}{written[1:]}", end + len(rest)
    line = text.rfind("\n", 0, start) + 1
    return text[:line] + comments + text[line:start] + written + text[end:]


def _mended_block(text: str, node: Any, key: Key, wanted: Any) -> str | None:
    """An entry at a time, so that each keeps its lines and its comments."""
    held = _at(parse_document(text, "text.yaml").data, key)
    if isinstance(held, dict) and isinstance(wanted, dict) and held.keys() <= wanted.keys():
        for name in (name for name in wanted if held.get(name) != wanted[name]):
            text = _in_yaml(text, (*key, name), wanted[name])
        return text
    if not (isinstance(held, list) and isinstance(wanted, list)):
        return None
    index = next((i for i, (a, b) in enumerate(zip(held, wanted, strict=False)) if a != b), None)
    if len(held) > len(wanted):
        gone = node.value[-1 if index is None else index]
        first = text.rfind("\n", 0, text.rfind("-", 0, gone.start_mark.index)) + 1
        text = text[:first] + text[_end_of_line(gone, text) + 1 :]
    elif index is not None:
        text = _in_yaml(text, (*key, index), wanted[index])
    elif len(held) < len(wanted):
        end, dash = _end_of_line(node, text), " " * node.start_mark.column + "- "
        text = f"{text[:end]}\n{dash}{json_value(wanted[len(held)])}{text[end:]}"
    else:
        return text
    return _in_yaml(text, key, wanted)


def _end_of_line(node: Any, text: str) -> int:
    end = _end_of(node, text)
    return end + len(text[end:].partition("\n")[0])


def _comments_in(node: Any, text: str, end: int) -> list[str]:
    import yaml

    start = node.start_mark.index
    between = list(text[:end])
    for token in yaml.scan(text):
        if isinstance(token, yaml.ScalarToken):
            first = token.start_mark.index
            if token.style in ("|", ">"):  # its first line may end in a comment
                first += len(text[first:].partition("\n")[0])
            for index in range(first, min(token.end_mark.index, end)):
                between[index] = " "
    return re.findall("#.*", "".join(between[start:]))


def _with_yaml_entry(text: str, table: Any, key: Key, value: Any) -> str:
    if table.flow_style:
        entry = json_value(value)
        for part in reversed(key):
            entry = f"{{{json_value(str(part))}: {entry}}}"
        after = table.start_mark.index + 1
        return text[:after] + entry[1:-1] + ", " * bool(table.value) + text[after:]
    indent, end = table.start_mark.column, _end_of_line(table, text)
    names = [name if is_plain_word(name) else json_value(name) for name in map(str, key)]
    lines = "".join(f"\n{' ' * (indent + 2 * i)}{name}:" for i, name in enumerate(names))
    return f"{text[:end]}{lines} {_yaml(value, indent + 2 * len(key) - 2)}{text[end:]}"


def _end_of(node: Any, text: str) -> int:
    """A block's own mark lies beyond the comments that follow it."""
    while isinstance(node.value, list) and not node.flow_style:
        node = node.value[-1][1] if isinstance(node.value[-1], tuple) else node.value[-1]
    return max(int(node.start_mark.index), len(text[: node.end_mark.index].rstrip()))


def _yaml(value: Any, indent: int) -> str:
    if isinstance(value, str) and value.endswith("\n") and indent >= 0:
        return "|" + "".join(f"\n{' ' * (indent + 2)}{row}" for row in value.splitlines())
    return json_value(value)


def json_value(value: object) -> str:
    """TOML and YAML both read JSON's strings and numbers."""
    return json.dumps(value, ensure_ascii=False)
