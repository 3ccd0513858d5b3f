"""JSON-RPC 2.0, whatever carries it. A method's signature is the schema of its parameters."""

from __future__ import annotations

import inspect
import json
import math
import typing
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from functools import cache
from typing import Any, NoReturn

import msgspec

from rules_engine import (
    BoardError,
    IllegalMoveError,
    LimitError,
    PluginError,
    RulesEngineError,
    RulesetError,
    SaveError,
)
from rules_engine.toolkit import blame, quote, unknown

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INVALID_PARAMS = -32602
INTERNAL_ERROR = -32603

_ENGINE_CODES: dict[type, int] = {
    RulesEngineError: 1,
    RulesetError: 2,
    BoardError: 3,
    IllegalMoveError: 4,
    PluginError: 5,
    LimitError: 6,
    SaveError: 7,
}

Json = dict[str, Any]


class ProtocolError(Exception):
    """A request that is wrong in itself, whatever the game."""

    def __init__(self, message: str, code: int = INVALID_PARAMS) -> None:
        super().__init__(message)
        self.code = code


class Dispatcher:
    def __init__(self, methods: Mapping[str, Callable[..., object]]) -> None:
        self._methods = methods
        self._method = cache(lambda name: _Method(methods[name]))

    def answer(self, message: bytes) -> str | None:
        """The reply to a request or a batch, as one line of ASCII; None for notifications."""
        try:
            request = _parse(message.decode("utf-8-sig"))
        except (ValueError, RecursionError) as error:
            return refusal(ProtocolError(f"not valid JSON: {error}", PARSE_ERROR))
        if not (isinstance(request, list) and request):
            return self._answer_one(request)
        replies = [reply for reply in map(self._answer_one, request) if reply]
        return f"[{','.join(replies)}]" if replies else None

    def _answer_one(self, request: Any) -> str | None:
        identity = request.get("id") if isinstance(request, dict) else None
        if isinstance(identity, bool | list | dict):
            return refusal(ProtocolError("an id is a string or a number", INVALID_REQUEST))
        if fault := _fault_in(request):
            return refusal(ProtocolError(fault, INVALID_REQUEST), identity)
        try:
            reply = _encode(identity, result=self._call(request["method"], request.get("params")))
        except (Exception, SystemExit) as error:  # a plugin's exit() must not end other games
            reply = refusal(error, identity)
        return reply if "id" in request else None

    def _call(self, name: str, params: object) -> object:
        if name not in self._methods:
            raise ProtocolError(unknown("method", name, self._methods), METHOD_NOT_FOUND)
        if params and not isinstance(params, dict):
            raise ProtocolError("params go by name, in an object")
        return self._method(name).call(params if isinstance(params, dict) else {})


class _Method:
    def __init__(self, function: Callable[..., object]) -> None:
        self._function = function
        self._parameters = inspect.signature(function).parameters
        self._types = typing.get_type_hints(function, include_extras=True)

    def call(self, params: Json) -> object:
        arguments = {}
        for name, value in params.items():
            if name not in self._parameters:
                raise ProtocolError(unknown("parameter", name, self._parameters))
            if value is None:  # many serialisers write null for whatever was left out
                continue
            if number := _too_large(value):
                raise ProtocolError(f"parameter {name!r}: {quote(number)} is out of range")
            try:
                arguments[name] = msgspec.convert(value, self._types[name])
            except msgspec.ValidationError as error:
                raise ProtocolError(f"parameter {name!r}: {error}") from None
        for name, parameter in self._parameters.items():
            if parameter.default is parameter.empty and name not in arguments:
                raise ProtocolError(f"parameter {name!r} is missing")
        return self._function(**arguments)


def refusal(error: BaseException, identity: object = None) -> str:
    """The reply that reports an error."""
    return _encode(identity, error=_describe(error))


def _describe(error: BaseException) -> Json:
    if isinstance(error, ProtocolError):
        return {"code": error.code, "message": str(error)}
    if not isinstance(error, RulesEngineError):
        return {"code": INTERNAL_ERROR, "message": str(blame(error, "the request"))}
    kind = next(kind for kind in type(error).__mro__ if kind in _ENGINE_CODES)
    data: Json = {"type": kind.__name__}
    if isinstance(error, RulesetError):
        data["problems"] = [asdict(problem) for problem in error.problems]
    return {"code": _ENGINE_CODES[kind], "message": str(error), "data": data}


def _fault_in(request: object) -> str | None:
    if not isinstance(request, dict):
        return f"a request is an object, not {quote(request)}"
    if request.get("jsonrpc") != "2.0":
        return 'a request needs "jsonrpc": "2.0"'
    if not isinstance(request.get("method"), str):
        return 'a request needs a "method", as a string'
    if not isinstance(request.get("params"), dict | list | None):
        return '"params" is an object'
    return None


def _encode(identity: object, **outcome: object) -> str:
    name = identity.text if isinstance(identity, _Verbatim) else json.dumps(identity)
    rest = json.dumps(outcome, separators=(",", ":"), allow_nan=False)
    return f'{{"jsonrpc":"2.0","id":{name},{rest[1:]}'


@dataclass(frozen=True)
class _Verbatim:
    """A number that Python would round or refuse. As an id, it goes back as it came."""

    text: str

    def __repr__(self) -> str:
        return self.text


def _parse(text: str) -> Any:
    def table(pairs: list[tuple[str, Any]]) -> Json:
        is_request = any(name == "jsonrpc" for name, _ in pairs)
        return {k: v if is_request and k == "id" else _as_numbers(v) for k, v in pairs}

    def integer(text: str) -> int | _Verbatim:
        return int(text) if len(text) < 400 else _Verbatim(text)  # past any float, so not rounded

    request = json.loads(
        text, parse_float=_Verbatim, parse_int=integer, parse_constant=_refuse_number,
        object_pairs_hook=table,
    )  # fmt: skip
    return _as_numbers(request)


def _as_numbers(value: Any) -> Any:
    """Some languages have only floats, and write 2 as 2.0."""
    if isinstance(value, list):
        return [_as_numbers(item) for item in value]
    if not isinstance(value, _Verbatim):
        return value
    number = float(value.text)
    if not math.isfinite(number):
        return value  # it is valid JSON, so only its own request fails
    return int(number) if number.is_integer() else number


def _too_large(value: object) -> _Verbatim | None:
    if isinstance(value, list | dict):
        items = value.values() if isinstance(value, dict) else value
        return next(filter(None, map(_too_large, items)), None)
    return value if isinstance(value, _Verbatim) else None


def _refuse_number(text: str) -> NoReturn:
    raise ValueError(f"{quote(text)} is not a finite number")
