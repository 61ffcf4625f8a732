"""Turn Discord's Markdown into HTML, with all HTML in the text escaped.

Discord's blocks end with their line, unlike CommonMark's, so the library is given one line at a time.
"""

import re
from collections.abc import Mapping
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

_FENCE = re.compile(r"```(?:\w*\n)?(.*?)\n?```\n?", re.DOTALL)
_BLOCK = re.compile(
    r"(?P<small>-# )|(?P<heading>#{1,3} )|(?P<quote>> )|(?P<item>[-*] )|(?P<subitem> +[-*] )|(?P<line>)"
)
_TAG = re.compile(r"<(?:(?P<sign>@&|@|#)!?(?P<id>\d{1,20})|t:(?P<time>\d{1,12})(?::(?P<style>[tTdDfFR]))?)>")
_MESSAGE_LINK = re.compile(r"https://discord\.com/channels/\d+/(\d+)/\d+")


def to_html(text: str, names: Mapping[int, str]) -> str:
    """Render a message. `names` has the people, roles and channels by id; the page fills in each `<time>`."""
    parts = _FENCE.split(_MESSAGE_LINK.sub(r"<#\1>", text))
    return "".join(
        f"<pre>{escape(part)}</pre>" if index % 2 else "".join(_line(line, names) for line in part.splitlines())
        for index, part in enumerate(parts)
    )


def _line(line: str, names: Mapping[int, str]) -> str:
    block = _BLOCK.match(line)
    assert block  # the last kind matches any line
    kind = block.lastgroup if line.strip() else "gap"
    return f'<div class="{kind}">{_INLINE.renderInline(line[block.end() :], {"names": names})}</div>'


def _tag(state: StateInline, silent: bool) -> bool:
    """Read a mention or a timestamp."""
    if not (tag := _TAG.match(state.src, state.pos)):
        return False
    if not silent:
        state.push("html_inline", "", 0).content = _tag_html(tag, state.env["names"])
    state.pos = tag.end()
    return True


def _tag_html(tag: re.Match[str], names: Mapping[int, str]) -> str:
    if tag["time"]:
        return f'<time data-at="{tag["time"]}" data-style="{tag["style"] or "f"}"></time>'
    name = escape(names.get(int(tag["id"]), "unknown"))
    if tag["sign"] == "#":
        return f'<a class="mention" href="#" data-place="{tag["id"]}">#{name}</a>'
    return f'<span class="mention">@{name}</span>'


_INLINE = MarkdownIt("zero").enable(["escape", "backticks", "emphasis", "strikethrough"])
_INLINE.inline.ruler.push("discord_tag", _tag)
