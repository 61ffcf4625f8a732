"""Find the entries that answer a word or a question, however it is spelt."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from bot.chat.commands.rulebook.passages import passages, prefix_of
from bot.chat.words.glossary import GameFacts, Glossary
from bot.games.types import TextIndex

_LANGUAGE = tomllib.loads(files(__package__).joinpath("language.toml").read_text("utf-8"))
_FILLER = frozenset(_LANGUAGE["filler"].split())
_SYNONYMS = {said: word for word, others in _LANGUAGE["synonyms"].items() for said in others.split()}

_MOST_WORDS, _LONGEST_QUESTION = 16, 200
_LIKENESS = 0.75  # from which a word that is not known is taken for a misspelling
_TEXT_WEIGHT, _RULE_WEIGHT = 0.6, 0.4  # of an entry's text and of a rule's own, beside an entry's best phrase
_OTHER_HALF = 0.6


class Topic(NamedTuple):
    """An entry's key or a rule's number, with the key of its glossary."""

    glossary: str
    key: str


class Found(NamedTuple):
    """The topics that answer a question, the best first. `named` are those that it names word for word.

    It is a `guess` if no word of it is in the best one's title or phrases.
    """

    topics: list[Topic]
    named: list[Topic]
    respelt: list[str]
    guess: bool


class _Phrase(NamedTuple):
    topic: Topic
    length: int


def _typed_words(text: str) -> list[str]:
    letters = (one for one in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(one))
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"['‘’]", "", "".join(letters)))


def _meant(words: Iterable[str]) -> list[str]:
    return [_SYNONYMS.get(word, word) for word in words if word not in _FILLER]


def _searchable(text: str) -> str:
    return " ".join(_meant(_typed_words(text)))


class RuleSearch:
    """Two indexes over all glossaries: of the entries' titles and phrases, and of their texts and the rules."""

    def __init__(self, glossaries: Sequence[Glossary]) -> None:
        self._halves = {one.rule_prefix: one.key for one in glossaries if one.rule_prefix is not None}
        entries = {Topic(one.key, entry.key): entry for one in glossaries for entry in one.entries(GameFacts())}
        self._cards = {topic for topic, entry in entries.items() if entry.title[-1].isdigit()}
        names = {topic: (entry.title, *entry.phrases) for topic, entry in entries.items()}
        phrases = [(topic, _searchable(name)) for topic, some in names.items() for name in some]
        texts = {
            topic: " ".join([*names[topic], entry.text]) for topic, entry in entries.items() if topic not in self._cards
        }
        texts |= {Topic(self._halves[prefix_of(number)], number): text for number, text in passages().items()}
        self._phrases = [_Phrase(topic, len(phrase.split())) for topic, phrase in phrases]
        self._phrase_index = TextIndex(phrase for _, phrase in phrases)
        self._texts, self._text_index = list(texts), TextIndex(map(_searchable, texts.values()))
        self._spellings: tuple[list[str], list[str]] = (
            sorted({*(word for _, phrase in phrases for word in phrase.split()), *_SYNONYMS, *_FILLER}),
            sorted({word for text in passages().values() for word in _typed_words(text)}),
        )

    def find(self, question: str, half: str) -> Found:
        """Search for a question. The glossary of one `half` is preferred to the other's."""
        typed = self._joined(_typed_words(question[:_LONGEST_QUESTION]))
        spelt = [self._respelt(word) for word in typed]
        words = list(dict.fromkeys(_meant(spelt)))[:_MOST_WORDS]
        scores, named = self._by_phrases(words)
        phrased = set(scores)
        for hit in self._text_index.search(words):
            topic = self._texts[hit.number]
            scores[topic] += hit.score * (_RULE_WEIGHT if topic.key in passages() else _TEXT_WEIGHT)
        others = set(self._halves.values()) - {half}
        topics = sorted(
            scores,
            key=lambda one: (
                one not in named,
                one in named and (one.glossary in others, one.glossary != half),
                -scores[one] * (_OTHER_HALF if one.glossary in others else 1),
            ),
        )
        respelt = [word for word, before in zip(spelt, typed, strict=True) if word != before and word not in _FILLER]
        return Found(topics, topics[: len(named)], respelt, phrased.isdisjoint(topics[:1]))

    def _by_phrases(self, words: Sequence[str]) -> tuple[defaultdict[Topic, float], set[Topic]]:
        """Score each topic by its best phrase, less for the part of it that was not asked, and list those named."""
        scores, named = defaultdict[Topic, float](float), set()
        for hit in self._phrase_index.search(words):
            topic, length = self._phrases[hit.number]
            if hit.matched == length or topic not in self._cards:
                scores[topic] = max(scores[topic], hit.score * (hit.matched / length) ** 2)
            if hit.matched == length == len(words):
                named.add(topic)
        return scores, named

    def _joined(self, words: Iterable[str]) -> list[str]:
        """Join two words that are one in the glossaries, such as "air ship"."""
        joined: list[str] = []
        for word in words:
            if joined and word.isalpha() and len(word) > 2 and joined[-1] + word in self._spellings[0]:
                joined[-1] += word
            else:
                joined.append(word)
        return joined

    def _respelt(self, word: str) -> str:
        """Replace a word that is nowhere to be found by the nearest that is, if any is near."""
        if len(word) < 4 or not word.isalpha() or word in _FILLER or word in _SYNONYMS:
            return word
        if self._text_index.search([word]):
            return word
        for known in self._spellings:
            alike = [one for one in known if one[0] == word[0] and abs(len(one) - len(word)) <= 2]
            swapped = [one for one in alike if sorted(one) == sorted(word)]
            if near := get_close_matches(word, swapped or alike, n=1, cutoff=_LIKENESS):
                return near[0]
        return word


@cache
def search_of(glossaries: tuple[Glossary, ...]) -> RuleSearch:
    """Build the indexes once. That and each search take some milliseconds, so keep them off the event loop."""
    return RuleSearch(glossaries)
