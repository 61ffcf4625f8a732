"""Discord's documented limits, for any request. discord.py checks almost none of them, and SimCord only some."""

import re
from dataclasses import dataclass

MOST_BYTES = 10 * 2**20
ROW, BUTTON, SELECT, TEXT_INPUT, LABEL = 1, 2, 3, 4, 18
_LENGTHS = {"custom_id": 100, "label": 80, "placeholder": 150, "content": 4000}
_LENGTHS_BY_TYPE = {
    TEXT_INPUT: {"label": 45, "placeholder": 100, "value": 4000},
    LABEL: {"label": 45, "description": 100},
}
_MOST_OPTIONS = {21: 10, 22: 10}  # radio buttons and checkboxes


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    body: object = None
    file_sizes: tuple[int, ...] = ()


def breaches(request):
    """Each limit that the request breaks, in words."""
    method, path, body = request.method, request.path, request.body or {}
    yield from _at_most("files", len(request.file_sizes), 10)
    yield from _at_most("bytes in a file", max(request.file_sizes, default=0), MOST_BYTES)
    if path.endswith("/callback"):
        yield from _callback(body["type"], body.get("data") or {}, request)
    elif method == "PUT" and path.endswith("/commands"):
        yield from _at_most("commands", len(body), 100)
        for command in body:
            yield from _command(command)
            yield from _at_most(f"characters in /{command['name']}", _size(command), 8000)
    elif method in ("POST", "PATCH") and re.fullmatch(r"/channels/\d+/messages(/\d+)?|/webhooks/.*", path):
        yield from _message(body, request, new=method == "POST")
    elif path.endswith("/threads") or re.fullmatch(r"/channels/\d+", path):
        yield from _texts(body, {"name": 100}, filled=["name"] * (method == "POST"))


def _at_most(what, number, most):
    if number > most:
        yield f"{number} {what}, and {most} is the limit"


def _texts(part, lengths, filled=()):
    for key, most in lengths.items():
        yield from _at_most(f"characters in {key}", len(str(part.get(key) or "")), most)
    yield from (f"{key} is empty" for key in filled if not str(part.get(key) or "").strip())


def _unique(what, values):
    if len(set(values)) < len(values):
        yield f"the same {what} twice"


def _callback(kind, data, request):
    if kind in (4, 7):
        yield from _message(data, request, new=kind == 4)
    elif kind == 8:
        yield from _choices(data["choices"])
    elif kind == 9:
        yield from _texts(data, {"title": 45, "custom_id": 100}, filled=("title", "custom_id", "components"))
        yield from _components(data["components"])


def _message(body, request, *, new):
    yield from _texts(body, {"content": 2000, "nonce": 25})
    shown = (body.get("content") or "").strip(), body.get("embeds"), body.get("components"), request.file_sizes
    if new and not any(shown):
        yield "the message is empty"
    for attachment in body.get("attachments") or ():
        yield from _texts(attachment, {"description": 1024})
    for kind in ("users", "roles"):
        yield from _at_most(f"mentioned {kind}", len((body.get("allowed_mentions") or {}).get(kind) or ()), 100)
    yield from _embeds(body.get("embeds") or ())
    yield from _components(body.get("components") or ())


def _embeds(embeds):
    parts = []
    for embed in embeds:
        yield from _at_most("fields", len(fields := embed.get("fields", ())), 25)
        parts += [
            (embed, {"title": 256, "description": 4096}),
            *((one, {"name": 256, "value": 1024}) for one in fields),
        ]
        parts += [(embed.get("footer", {}), {"text": 2048}), (embed.get("author", {}), {"name": 256})]
    for part, lengths in parts:
        yield from _texts(part, lengths)
    yield from _at_most("embeds", len(embeds), 10)
    total = sum(len(part.get(key) or "") for part, lengths in parts for key in lengths)
    yield from _at_most("characters in embeds", total, 6000)


def _components(rows):
    parts = list(_within(rows))
    yield from _at_most("rows", len(rows), 5)
    yield from _unique("custom_id", [part["custom_id"] for part in parts if "custom_id" in part])
    for part in parts:
        named = ["label"] if part["type"] in (BUTTON, LABEL) and not part.get("emoji") else []
        yield from _texts(part, _LENGTHS | _LENGTHS_BY_TYPE.get(part["type"], {}), filled=named)
        if part["type"] == ROW:
            widths = [1 if one["type"] == BUTTON else 5 for one in part["components"]]
            yield from _at_most("buttons' widths in a row", sum(widths), 5) if widths else ["a row is empty"]
        if "options" in part or part["type"] == SELECT:
            yield from _options(part.get("options") or (), _MOST_OPTIONS.get(part["type"], 25))


def _within(parts):
    for part in parts:
        yield part
        yield from _within([part["component"]] if "component" in part else part.get("components", ()))


def _options(options, most):
    yield from _at_most("options", len(options), most) if options else ["a menu is empty"]
    yield from _unique("value", [option["value"] for option in options])
    for option in options:
        yield from _texts(option, {"label": 100, "value": 100, "description": 100}, filled=("label", "value"))


def _choices(choices):
    yield from _at_most("choices", len(choices), 25)
    for choice in choices:
        yield from _texts(choice, {"name": 100, "value": 100}, filled=("name",))


def _command(node):
    options = node.get("options") or ()
    if not re.fullmatch(r"[-\w]{1,32}", node["name"]) or node["name"] != node["name"].lower():
        yield f"{node['name']!r} is no name for a command"
    if (required := [one.get("required", False) for one in options]) != sorted(required, reverse=True):
        yield f"a required option of {node['name']} follows an optional one"
    yield from _texts(node, {"description": 100}, filled=("description",))
    yield from _at_most(f"options of {node['name']}", len(options), 25)
    yield from _unique("name", [one["name"] for one in options])
    yield from _choices(node.get("choices") or ())
    for option in options:
        yield from _command(option)


def _size(node):
    choices = sum(len(f"{choice['name']}{choice['value']}") for choice in node.get("choices") or ())
    return len(node["name"] + node["description"]) + choices + sum(map(_size, node.get("options") or ()))
