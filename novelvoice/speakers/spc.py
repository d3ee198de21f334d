"""Name each quote's speaker, by reading a book through overlapping windows."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING

from novelvoice.book import NARRATOR, Book, Character, Line
from novelvoice.devices import DeviceName, choose_device
from novelvoice.speakers.adapter import Adapter
from novelvoice.speakers.calibration import calibrated
from novelvoice.speakers.method import Guess, Job, LastReading, best_of
from novelvoice.speakers.nameless import with_nameless_narrator
from novelvoice.speakers.passages import Passage, read_passages
from novelvoice.speakers.windows import NOBODY, Window, WindowMaker

if TYPE_CHECKING:
    from novelvoice.speakers.scoring import Probabilities, Scorer

OVERLAP = 1 / 3
CARRY = 0.9
"""A window shows the answers that the window before it was at least this sure of."""


class Spc:
    """An adapter as a method. The user's answers are shown to the model."""

    def __init__(self, adapter: Adapter, device: DeviceName) -> None:
        self.fingerprint = adapter.fingerprint()
        self._adapter, self._device = adapter, device
        self._reading = LastReading(self._read)

    @cached_property
    def scorer(self) -> "Scorer":
        """The tokenizer, and the model once a window needs it."""
        from novelvoice.speakers.scoring import Scorer

        return Scorer(self._adapter, choose_device(self._device))

    def attribute(self, job: Job) -> dict[str, Guess]:
        """Guess for every quote of the chosen chapters that has no speaker."""
        job.progress("Loading the speaker model", 0, 0)
        cast, passages = self._reading.of(job.book)
        readings = [
            _Reading(replace(passages[chapter.number], chapter=chapter), cast, self.scorer.maker)
            for chapter in job.chosen()
            if job.speeches(chapter)
        ]
        self._vote(readings, job)
        names = {NOBODY: NARRATOR, **dict(enumerate(c.name for c in cast))}
        guesses: dict[str, Guess] = {}
        for reading in readings:
            for parts in job.speeches(reading.chapter):
                votes = reading.votes_for(parts)
                ranked = votes.most_common()
                share = ranked[0][1] / votes.total()
                confidence = calibrated(share, self._adapter.settings.calibration)
                # A nameless "I" and nobody share a name; the likelier stands for both.
                shares: dict[str, float] = {}
                for candidate, vote in ranked:
                    shares.setdefault(names[candidate], vote)
                guess = best_of(shares, confidence)
                guesses |= {part.id: guess for part in parts}
        return guesses

    def _read(self, book: Book) -> tuple[tuple[Character, ...], dict[int | None, Passage]]:
        maker = self.scorer.maker
        if self._adapter.settings.trackers:
            from novelvoice.dialogue.discovery import with_likely_genders

            # A tracker cannot follow 他 and 她 without them, and the symbol hides the real name.
            book = with_likely_genders(book)
        book = with_nameless_narrator(book, maker.prompting.first_person)
        passages = read_passages(book, maker.encode, maker.prompting)
        return book.characters, {passage.chapter.number: passage for passage in passages}

    def _vote(self, readings: list["_Reading"], job: Job) -> None:
        done, total = 0, sum(len(reading.spans) for reading in readings)
        # A chapter's windows depend on each other, so a batch holds one window from each chapter.
        for turn in range(max((len(reading.spans) for reading in readings), default=0)):
            active = [reading for reading in readings if turn < len(reading.spans)]
            windows = [reading.window(turn) for reading in active]
            job.progress(job.task, done, total)
            for index, probabilities in self.scorer.score(windows, job.scores):
                active[index].record(turn, windows[index], probabilities)
                done += 1
                job.progress(job.task, done, total)


class _Reading:
    """One chapter, and the votes that its windows have cast so far."""

    def __init__(self, passage: Passage, cast: tuple[Character, ...], maker: WindowMaker) -> None:
        self.chapter = passage.chapter
        self._passage, self._cast, self._maker = passage, cast, maker
        index = {character.name: i for i, character in enumerate(cast)}
        quotes = passage.chapter.quotes
        self._given = {q.id: index.get(q.speaker, NOBODY) for q in quotes if q.speaker}
        self._votes: dict[str, Counter[int]] = defaultdict(Counter)
        self.spans = [span for span in _spans(passage, maker) if self._quotes(span)]

    def window(self, turn: int) -> Window:
        span = self.spans[turn]
        shared = range(span.start, self.spans[turn - 1].stop if turn else 0)
        carried = {}
        # The later half of the shared text lacked what follows it, so it is asked again.
        for quote in self._quotes(shared[: len(shared) // 2]):
            votes = self._votes[quote.id]
            for best, vote in votes.most_common(1):
                if vote >= CARRY * votes.total():
                    carried[quote.id] = best
        chance = random.Random(turn)
        return self._maker.window(self._passage, span, self._cast, carried | self._given, chance)

    def record(self, turn: int, window: Window, probabilities: "Probabilities") -> None:
        span, length = self.spans[turn], len(window.tokens)
        for quote, mask, row in zip(window.quotes, window.masks, probabilities, strict=True):
            # A guess counts less near an edge of its window, unless the chapter ends there too.
            before = mask - window.body if span.start else length
            after = length - mask if span.stop < len(self._passage.blocks) else length
            weight = min(before / 2, after, length / 4)
            for candidate, probability in zip(window.candidates, row, strict=True):
                self._votes[quote.id][candidate] += weight * probability  # type: ignore[assignment]

    def votes_for(self, parts: list[Line]) -> Counter[int]:
        votes: Counter[int] = Counter()
        for part in parts:
            votes.update(self._votes[part.id])
        return votes

    def _quotes(self, span: range) -> list[Line]:
        return [quote for index in span if (quote := self._passage.blocks[index].quote)]


def _spans(passage: Passage, maker: WindowMaker) -> Iterator[range]:
    start = 0
    while start < len(passage.blocks):
        span = maker.fill(passage, start)
        yield span
        if span.stop == len(passage.blocks):
            return
        ends = list(accumulate(maker.size(passage.blocks[index]) for index in span))
        start += max(1, sum(end <= ends[-1] * (1 - OVERLAP) for end in ends))
