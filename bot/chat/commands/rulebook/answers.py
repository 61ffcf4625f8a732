"""Answer /rules and /help, each on one screen of a phone, with buttons to the rest."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from bot.chat.commands.rulebook.passages import lines_of, opening, passages, prefix_of, sections
from bot.chat.commands.rulebook.search import Found, Topic, search_of
from bot.chat.messages.controls import PRIMARY, Control, Menu, Route, Row, Screen, in_rows
from bot.chat.words.glossary import Entry, GameFacts, Glossary, read_entries
from bot.chat.words.text import phone_lines, plain
from rules.core.names import fold
from rules.core.phrases import quote, series

THE_BOT = Glossary("bot", "The bot", lambda _: read_entries(__package__, {}))
CONTENTS = Control("All topics", Route("rule"))

_PAGE_LINES = 17  # of a phone, leaving room for notes and two rows of buttons
_NUMBER = re.compile(r"(?:(?:rules?|section)_?|§_?)?(?:(s)_?)?([0-9]{1,3}(?:[.,][0-9]{1,3})?)[.?]?")
_RELATED = 4
_FIRST_STEPS = """\
**New here?** `/tutorial` teaches you by playing.
`/game new` opens a game for friends, `/game solo` starts one against the computer, and `/season` runs a series.
You play by tapping buttons. `/rules` explains any word."""
_IN_A_GAME = """\
Tap the buttons under a post, or use `/play`. `/rules` explains any word.
-# `/tutorial` teaches you by playing, and `/season` runs a series of games."""


@lru_cache(maxsize=1024)
def _height(paragraph: str) -> int:
    return phone_lines([paragraph])


@dataclass(frozen=True)
class Rulebook:
    """The glossaries and the rules, as one channel sees them. `playing` is the glossary of the half that it is in.

    A button's argument is `glossary/key` for an entry, or `/` and the numbers of rules; `@` and a page may follow.
    """

    halves: tuple[Glossary, ...]
    facts: GameFacts
    playing: Glossary | None = None

    @property
    def _preferred(self) -> Glossary:
        """The half that is being played, or else the last, which is what a new game plays by default."""
        return self.playing or self.halves[-1]

    @cached_property
    def _glossaries(self) -> dict[str, Glossary]:
        return {one.key: one for one in (self._preferred, THE_BOT, *self.halves)}

    @cached_property
    def _entries(self) -> dict[Topic, Entry]:
        glossaries = self._glossaries.values()
        return {Topic(one.key, entry.key): entry for one in glossaries for entry in one.entries(self.facts)}

    def _find(self, question: str) -> Found:
        return search_of((*self.halves, THE_BOT)).find(question, self._preferred.key)

    def help(self, half: str = "") -> Screen:
        """Explain the half that is named or being played, or else the whole game."""
        if (glossary := next((one for one in self.halves if one.key == half), self.playing)) is None:
            halves = [_button(one.name, Topic(one.key, "basics")) for one in self.halves]
            return Screen([self._entries[Topic(THE_BOT.key, "halves")].text, "", _FIRST_STEPS], [[*halves, CONTENTS]])
        topic = Topic(glossary.key, "basics")
        related = self._buttons(self._related(topic))
        return Screen([self._entries[topic].text, "", _IN_A_GAME], [related, [CONTENTS]])

    def answer(self, question: str) -> Screen:
        """Answer what was typed: a rule's number, a word or a question."""
        if not question.strip():
            return self._contents()
        if number := _NUMBER.fullmatch(fold(question)):
            return self._numbered((number[1] or "").upper() + number[2].replace(",", "."))
        found = self._find(question)
        if not found.topics:
            return self._contents(f"I found nothing on {plain(quote(question))}.")
        best = found.topics[0]
        notes = [f"-# I read that as {series(map(quote, found.respelt[:3]))}."] if found.respelt else []
        notes += ["-# The nearest that I have:"] * found.guess
        if best not in self._entries:
            rules = self._rules([best.key])
            return Screen([*notes, *rules.blocks], [self._buttons(found.topics[1:]), *rules.rows])
        rivals = found.named[1:] if found.named else found.topics[1:3]
        screen = self._entry(best, rivals)
        return Screen([*notes, *screen.blocks], screen.rows)

    def follow(self, argument: str) -> Screen:
        """Answer a button. One whose entry is gone since it was posted is searched for by its key."""
        target, _, digits = argument.partition("@")
        glossary, _, key = target.rpartition("/")
        page = int(digits) if re.fullmatch("[0-9]{1,3}", digits) else 0
        if target.startswith("/") and all(map(lines_of, key.split())) and key.strip():
            return self._rules(key.split(), page)
        if (topic := Topic(glossary, key)) not in self._entries:
            return self.answer(key)
        return self._entry(topic, self._find(self._entries[topic].title).named, page)

    def suggestions(self, typed: str) -> list[tuple[str, str]]:
        """List what to ask for, each with its first words: the titles or numbers that begin so, then what is found."""
        begun = typed.strip().casefold()
        if re.match(r"s?[0-9]", begun):
            prefixes = (self._preferred.rule_prefix or "").casefold() + begun, begun
            return [(one, opening(one)) for start in prefixes for one in passages() if one.casefold().startswith(start)]
        titled = [topic for topic, entry in self._entries.items() if entry.title.casefold().startswith(begun)]
        found = self._find(typed)
        firsts: dict[str, str] = {}
        for topic in (*found.named, *titled, *found.topics):
            if entry := self._entries.get(topic):
                firsts.setdefault(entry.title, re.sub("[*`]", "", entry.text.splitlines()[0]))
        return list(firsts.items())

    def _entry(self, topic: Topic, rivals: Sequence[Topic], page: int = 0) -> Screen:
        """Show an entry, with buttons to its rivals in the search, to related entries and to its rules."""
        entry, glossary = self._entries[topic], self._glossaries[topic.glossary]
        lines, turns = _page(entry.text.splitlines(), page, f"{topic.glossary}/{topic.key}")
        elsewhere = [one for one in rivals if one.glossary not in (topic.glossary, THE_BOT.key) and glossary != THE_BOT]
        twin = [_button(f"In {self._name(one.glossary)}", one) for one in elsewhere[:1]]
        related = self._related(topic)
        offered = dict.fromkeys(one for one in (*rivals, *related) if one != topic and one not in elsewhere)
        buttons = self._buttons(offered, max(_RELATED, len(related)))
        label = f"Rule {entry.rules[0]}" if len(entry.rules) == 1 else "Full rules"
        rules = [Control(label, Route("rule", "/" + " ".join(entry.rules)))] * bool(entry.rules)
        if glossary not in (self.playing, THE_BOT):
            lines = [f"-# In {self._name(glossary.key)}{', not in this half' if self.playing else ''}:", *lines]
        return Screen(lines, [*in_rows(buttons, _RELATED), [*turns, *rules, *twin, CONTENTS]])

    def _name(self, glossary: str) -> str:
        return self._glossaries[glossary].name.replace("The ", "the ")

    def _related(self, topic: Topic) -> list[Topic]:
        own = (Topic(topic.glossary, key) for key in self._entries[topic].see)
        return [one if one in self._entries else Topic(THE_BOT.key, one.key) for one in own]

    def _buttons(self, topics: Iterable[Topic], most: int = _RELATED) -> list[Control]:
        """Build a button for each of the first entries that differ in their titles."""
        titled: dict[str, Topic] = {}
        for topic in filter(self._entries.__contains__, topics):
            titled.setdefault(self._entries[topic].title, topic)
        return [_button(title, topic) for title, topic in titled.items()][:most]

    def _numbered(self, number: str) -> Screen:
        """Show a rule or a section. Typed without its S in the first half, a number may mean either half's."""
        own = (self._preferred.rule_prefix or "") + number
        meant = [one for one in dict.fromkeys((own, number) if "." in number else (number, own)) if one in passages()]
        if not meant:
            return self._contents(f"There is no rule {number}.")
        screen = self._rules(meant[:1])
        others = [Control(f"{one} in {self._half_of(one)}", Route("rule", f"/{one}")) for one in meant[1:]]
        return Screen(screen.blocks, [others, *screen.rows])

    def _half_of(self, number: str) -> str:
        return self._name(next(one.key for one in self.halves if one.rule_prefix == prefix_of(number)))

    def _rules(self, numbers: Sequence[str], page: int = 0) -> Screen:
        """Show rules or sections in their own words, a page at a time."""
        lines, turns = _page([line for one in numbers for line in lines_of(one)], page, "/" + " ".join(numbers))
        section = numbers[0].partition(".")[0]
        whole = [Control(f"{section}. {opening(section)}", Route("rule", f"/{section}"))] * (section not in numbers)
        return Screen(lines, [[*turns, *whole, CONTENTS]])

    def _contents(self, *notes: str) -> Screen:
        """List where to begin: each half in short, the factions, and menus of common words and of the sections."""
        halves, own = sorted(self.halves, key=lambda one: one != self._preferred), self._preferred.key
        text = (
            "Ask **/rules** for any word, question or number, such as `/rules river`, `/rules how do I win` "
            "or `/rules 6.4`. Or begin here:"
        )
        first = self._buttons([*(Topic(one.key, "basics") for one in halves), Topic(own, "factions")])
        menus: list[Row] = []
        for glossary in (self._preferred, THE_BOT):
            topics = [one for one in self._entries if one.glossary == glossary.key]
            menus.append(Menu(f"Words of {self._name(glossary.key)}", self._buttons(topics, 25)))
        numbered = [
            Control(f"{number}. {opening(number)}", Route("rule", f"/{number}"), note=half.name)
            for half in halves
            for number in sections(half.rule_prefix or "")
        ]
        return Screen([*notes, text], [first, *menus, Menu("The full rules, by section", numbered)])


def _button(label: str, topic: Topic) -> Control:
    return Control(label, Route("rule", f"{topic.glossary}/{topic.key}"))


def _page(lines: Sequence[str], page: int, target: str) -> tuple[list[str], list[Control]]:
    """Cut out one page of some paragraphs, and build the buttons that turn it."""
    pages: list[list[str]] = []
    for piece in (piece for line in lines for piece in (_pieces(line) if _height(line) > _PAGE_LINES else [line])):
        if pages and sum(map(_height, [*pages[-1], piece])) <= _PAGE_LINES:
            pages[-1].append(piece)
        else:
            pages.append([piece])
    page = min(page, len(pages) - 1)
    turns = [Control("Earlier", Route("rule", f"{target}@{page - 1}"))] * (page > 0)
    turns += [Control("Read on", Route("rule", f"{target}@{page + 1}"), PRIMARY)] * (page + 1 < len(pages))
    return [*pages[page], *[f"-# Page {page + 1} of {len(pages)}"] * (len(pages) > 1)], turns


def _pieces(paragraph: str) -> Iterator[str]:
    """Split a paragraph that is longer than a page between its sentences."""
    piece = ""
    for sentence in re.split(r"(?<=[a-z)][.;]) ", paragraph):
        if piece and _height(f"{piece} {sentence}") > _PAGE_LINES:
            yield piece
            piece = ""
        piece = f"{piece} {sentence}".strip()
    yield piece
