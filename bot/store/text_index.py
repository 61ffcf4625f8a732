"""A full-text index in memory, on SQLite's FTS5."""

import sqlite3
import threading
from collections.abc import Iterable, Sequence
from typing import NamedTuple

_MARK = "\x01"


class Hit(NamedTuple):
    """A text that has some of the words: its place in the index, its BM25 score, and how many of its words match."""

    number: int
    score: float
    matched: int


class TextIndex:
    """Finds texts by their words, in any English inflection. Any thread may search it."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._lock = threading.Lock()
        self._db = sqlite3.connect(":memory:", check_same_thread=False)
        self._db.execute("CREATE VIRTUAL TABLE texts USING fts5(text, tokenize = 'porter unicode61')")
        with self._db:
            self._db.executemany("INSERT INTO texts (rowid, text) VALUES (?, ?)", enumerate(texts))

    def search(self, words: Sequence[str]) -> list[Hit]:
        """List the texts that have any of the words, the best first. No word is read as an operator."""
        if not words:
            return []
        query = " OR ".join('"{}"'.format(word.replace('"', '""')) for word in words)
        sql = "SELECT rowid, rank, highlight(texts, 0, ?, '') FROM texts WHERE texts MATCH ? ORDER BY rank"
        with self._lock:
            rows = self._db.execute(sql, (_MARK, query)).fetchall()
        return [Hit(number, -rank, marked.count(_MARK)) for number, rank, marked in rows]

    def __del__(self) -> None:
        self._db.close()
