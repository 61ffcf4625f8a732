"""Requests against Discord's OpenAPI description: openapi.json of github.com/discord/discord-api-spec."""

import json
import re
from functools import cache, lru_cache
from pathlib import Path

import jsonschema_rs
from jsonschema import Draft202012Validator

_IDS = ("id", "users", "roles")


class Description:
    def __init__(self, described):
        self._components = described["components"]
        self._paths = sorted(described["paths"].items(), key=lambda item: item[0].count("{"))  # literal ones first
        self._patterns = {template: re.compile(re.sub(r"\{\w+\}", "[^/]+", template)) for template, _ in self._paths}
        self._validators = cache(self._compile)
        self._verdicts = lru_cache(1000)(self._judge)  # every test's bot registers the same commands

    def breaches(self, request):
        for template, methods in self._paths:
            if request.method.lower() in methods and self._patterns[template].fullmatch(request.path):
                return self._verdicts(template, request.method.lower(), json.dumps(request.body))
        return ["Discord has no such route"]

    def _judge(self, template, method, text):
        body = _as_described(json.loads(text))
        if (validators := self._validators(template, method)) is None:
            return [] if body is None else ["this route takes no body"]
        quick, telling = validators
        if quick.is_valid(body):
            return []
        return [_cause(error) for error in telling.iter_errors(body)] or [str(next(quick.iter_errors(body)))]

    def _compile(self, template, method):
        """One validator is fast enough for every request, and the other can say what is wrong."""
        if (wanted := dict(self._paths)[template][method].get("requestBody")) is None:
            return None
        schema = wanted["content"]["application/json"]["schema"] | {"components": self._components}
        return jsonschema_rs.Draft202012Validator(schema, validate_formats=False), Draft202012Validator(schema)


def _cause(error):
    """Among a part's alternatives, the one for its own `type` says what is wrong."""
    others = {one.schema_path[0] for one in error.context if list(one.path) == ["type"]}
    inner = [one for one in error.context if one.schema_path[0] not in others]
    deepest = max(inner, key=lambda one: (len(one.path), len(one.context)), default=None)
    return (
        _cause(deepest)
        if deepest and (deepest.path or deepest.context)
        else f"{error.json_path}: {error.message[-300:]}"
    )


def _as_described(value, key=""):
    """Discord takes an id as a number too, as discord.py sends it, but describes it as a string."""
    if isinstance(value, dict):
        return {name: _as_described(one, name) for name, one in value.items()}
    if isinstance(value, list):
        return [_as_described(one, key) for one in value]
    return str(value) if type(value) is int and (key in _IDS or key.endswith("_id")) else value


@cache
def description(path):
    return Description(json.loads(Path(path).read_text("utf-8")))
