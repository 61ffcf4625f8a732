"""Describe the public surface: Python names, slash commands, the command line and the settings.

Each entry has a name, such as "slash /game new: title", and a table of what its users may rely on.
"""

import dataclasses
import enum
import inspect
import json

import pydantic
import typer

import renderer
import rules
from bot.app import create_bot
from bot.cli.main import app
from bot.settings import Settings

_SUBCOMMANDS = (1, 2)  # Discord's option types
_INHERITED = {*dir(pydantic.BaseModel), *dir(str), *dir(Exception), *dir(tuple)}


async def describe():
    python = {f"rules.{name}": getattr(rules, name) for name in rules.__all__}
    python |= {f"renderer.{name}": getattr(renderer, name) for name in ("Scene", "draw_map", "alt_text", "FORMATS")}
    python["bot.app.create_bot"] = create_bot
    found = dict(entry for name, value in python.items() for entry in _python(f"python {name}", value))
    bot = create_bot(Settings.model_construct())
    try:
        found |= dict(entry for one in bot.tree.get_commands() for entry in _slash("slash /", one.to_dict(bot.tree)))
    finally:
        await bot.close()
    found |= dict(_command_line("shell allout", typer.main.get_command(app)))
    for name, field in Settings.model_fields.items():
        found[f"setting {name}"] = {"alias": str(field.validation_alias), "prefix": Settings.model_config["env_prefix"]}
    return json.loads(json.dumps(found))


def dumps(surface):
    return "{\n" + ",\n".join(f"{json.dumps(name)}: {json.dumps(entry)}" for name, entry in surface.items()) + "\n}\n"


def _python(name, value):
    if isinstance(value, enum.EnumMeta):
        yield name, {"has": [*(f"{one.name}={one.value}" for one in value), *_attributes(value)]}
    elif inspect.isclass(value):
        is_record = dataclasses.is_dataclass(value) or issubclass(value, pydantic.BaseModel)
        caught_as = [base.__name__ for base in value.__mro__] if issubclass(value, Exception) else []
        yield name, {"has": [*_attributes(value), *caught_as]} | (_signature(value) if is_record else {})
        for attribute in _attributes(value):
            if inspect.isfunction(method := getattr(value, attribute, None)):
                yield f"{name}.{attribute}", _signature(method)
    elif inspect.isfunction(value):
        yield name, _signature(value)
    else:
        yield name, {"has": list(map(str, value)) if isinstance(value, dict | tuple) else []}


def _attributes(cls):
    fields = [*getattr(cls, "__dataclass_fields__", ()), *getattr(cls, "model_fields", ())]
    return sorted({*fields, *(name for name in dir(cls) if not name.startswith("_") and name not in _INHERITED)})


def _signature(function):
    given = [one for one in inspect.signature(function).parameters.values() if one.kind is not one.VAR_KEYWORD]
    return {
        "positional": [one.name for one in given if one.kind is not one.KEYWORD_ONLY],
        "takes": [one.name for one in given],
        "requires": [one.name for one in given if one.default is one.empty],
    }


def _slash(prefix, command):
    name, options = prefix + command["name"], command.get("options", ())
    yield name, {"requires": [one["name"] for one in options if one.get("required")]}
    for option in options:
        if option["type"] in _SUBCOMMANDS:
            yield from _slash(f"{name} ", option)
            continue
        limits = {key: value for key, value in option.items() if key.startswith(("min_", "max_"))}
        choices = {"choices": [one["value"] for one in option["choices"]]} if option.get("choices") else {}
        yield f"{name}: {option['name']}", {"type": option["type"], **limits, **choices}


def _command_line(name, command):
    flags = [
        flag for one in command.params if one.param_type_name == "option" for flag in one.opts + one.secondary_opts
    ]
    arguments = [one.name for one in command.params if one.param_type_name == "argument"]
    yield (
        name,
        {"has": flags, "positional": arguments, "requires": [one.name for one in command.params if one.required]},
    )
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from _command_line(f"{name} {word}", subcommand)
