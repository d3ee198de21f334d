"""Divide a window into sentences and clauses, and say what part each token seems to play."""

import numpy as np
from numpy.typing import NDArray

from novelvoice.speakers.windows import Window

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

HEADER, NARRATED, QUOTED, ANSWER = range(4)

_FIRST, _INTRODUCED, _PRESENTED, _PERCEIVED = range(1, 5)
_SHORT_TAG = 14
_SUBJECT_REACH = 4


class Layout:
    """Every array has an entry for each token. `prefix` tokens stand before each symbol."""

    def __init__(self, window: Window, words: dict[str, list[int]], prefix: int) -> None:
        self.tokens = np.array(window.tokens)
        self._words, self._prefix = words, prefix
        self.part = np.full(len(self.tokens), NARRATED)
        self.part[: window.body] = HEADER
        self._starts = np.zeros(len(self.tokens) + 1, dtype=bool)
        self._starts[window.body] = True
        for start, answer, stop in window.turns:
            self.part[start:stop], self.part[answer] = QUOTED, ANSWER
            self._starts[start] = self._starts[stop] = True
        breaks = (self.part == NARRATED) & self.has("paragraph")
        self.narrated = (self.part == NARRATED) & ~breaks
        self._starts[:-1] |= breaks
        self._starts[1:] |= breaks | (self.narrated & self.has("stops"))
        self.sentence = np.cumsum(self._starts[:-1])
        self.clause = np.cumsum(self._starts[:-1] | np.roll(self.narrated & self.has("commas"), 1))
        self.clause_start = np.searchsorted(self.clause, self.clause)
        self.clause_stop = np.searchsorted(self.clause, self.clause, "right")
        self.named = np.isin(self.tokens, window.symbols[:-1])
        self.person = self.named | self.has("pronouns")

    def has(self, words: str) -> Flags:
        """Flag these words."""
        return np.isin(self.tokens, self._words[words])

    def which(self, words: str) -> Ints:
        """Give each token's place among these words, from 1; or 0."""
        return np.asarray((self.tokens[:, None] == [-1, *self._words[words]]).argmax(1))

    def preceding(self, values: Ints | Flags) -> Ints:
        """Give the value of the word before each token, passing over a symbol's prefix."""
        return np.where(self.named, np.roll(values, 1 + self._prefix), np.roll(values, 1))

    def earlier(self, flags: Flags, units: Ints) -> Ints:
        """Count the flagged tokens before each one in the same sentence or clause."""
        before: Ints = np.cumsum(flags) - flags
        return np.asarray(before - before[np.searchsorted(units, units)])

    def later(self, flags: Flags, units: Ints) -> Ints:
        """Count the flagged tokens after each one in the same sentence or clause."""
        return self.earlier(flags[::-1], -units[::-1])[::-1]

    def count(self, flags: Flags, units: Ints) -> Ints:
        """Count the flagged narration in each token's sentence or clause."""
        return np.bincount(units[flags & self.narrated], minlength=units[-1] + 1)[units]

    def entries(self) -> Ints:
        """Class each token by what is before it in its clause, or 0 if it cannot be the subject."""
        prefixes = [np.roll(self.named, -n - 1) for n in range(self._prefix)]
        counted = self.narrated & ~np.any(prefixes, axis=0)

        def follows(flags: Flags) -> Flags:
            return self.earlier(counted & flags, self.clause) > 0

        sensed = self.has("perceptions")
        kinds = {
            0: follows(~sensed & ~self.has("openers") & ~self.has("presenters")),
            _FIRST: ~follows(counted),
            _INTRODUCED: ~follows(sensed),
            _PRESENTED: follows(self.has("presenters")),
        }
        return np.select(list(kinds.values()), list(kinds), _PERCEIVED)

    def strangers(self) -> Flags:
        """Flag the unnamed subjects."""
        nouns = self.has("people") & self.narrated
        presented = self.earlier(self.has("presenters"), self.clause) > 0
        governed = (self.earlier(self.has("governors"), self.clause) > 0) & ~presented
        early = self.earlier(self.narrated, self.clause) <= _SUBJECT_REACH + 3 * presented
        first = self.earlier(nouns | self.person, self.clause) == 0
        return np.asarray(nouns & early & ~governed & first)

    def sentence_shapes(self) -> Ints:
        """Class each token's sentence: a quote, one that leads into one, a tag, short, or long."""
        length = self.count(self.narrated, self.sentence)
        leading = self.has("colons") | (self.has("commas") & self._starts[1:])
        kinds = [
            length == 0,
            self.count(leading, self.sentence) > 0,
            self.count(self.has("speech"), self.sentence) > 0,
            length <= _SHORT_TAG,
        ]
        return np.select(kinds, range(len(kinds)), len(kinds))
