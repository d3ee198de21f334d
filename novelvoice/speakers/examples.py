"""Draw training windows from labelled books."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from novelvoice.book import Book, Character, Line
from novelvoice.speakers.passages import Passage, read_passages
from novelvoice.speakers.windows import NOBODY, Window, WindowMaker

UNLABELLED = -100
"""The target that torch's cross-entropy ignores."""
ALWAYS_ANSWERABLE = 3
"""A header ends with the two who were named last, and then comes "nobody"."""

_TAG_TOKENS = 6
_MINOR_QUOTES = 25
_MAIN_QUOTES = 100


@dataclass(frozen=True, slots=True)
class Example:
    """A window, and for each mask the position of the right candidate."""

    window: Window
    targets: tuple[int, ...]


def every_example(books: Sequence[Book], maker: WindowMaker, seed: int) -> Iterator[Example]:
    """Yield each window that has something to teach."""
    for book in books:
        for passage in read_passages(book, maker.encode, maker.prompting):
            chance = random.Random(f"{seed} {book.title} {passage.chapter.number}")
            for span in _spans(passage, maker, chance):
                example = _answerable(_example(book, passage, span, maker, chance))
                if len(example.window.candidates) > 1 and set(example.targets) - {UNLABELLED}:
                    yield example


def draw_examples(
    books: Sequence[Book], maker: WindowMaker, count: int, seed: int
) -> list[Example]:
    """Return `count` examples, favouring windows with many quotes that no tag gives away."""
    chance = random.Random(seed)
    examples: list[Example] = []
    while len(examples) < count:
        pool = [
            (chance.random() ** (1 / _hardness(passage, span, book) ** 1.5), book, passage, span)
            for book in [_with_noisy_cast(book, chance) for book in books]
            for passage in read_passages(book, maker.encode, maker.prompting)
            for span in _spans(passage, maker, chance)
        ]
        pool.sort(key=lambda entry: entry[0], reverse=True)
        epoch = pool[: count - len(examples)]
        chance.shuffle(epoch)
        examples += [
            _example(book, passage, span, maker, chance) for _, book, passage, span in epoch
        ]
    return examples


def _with_noisy_cast(book: Book, chance: random.Random) -> Book:
    """Spoil the list as discovery would: lose a few minor people, aliases and genders."""
    spoken = Counter(quote.speaker for quote in book.quotes())
    return replace(
        book,
        characters=tuple(
            Character(
                character.name,
                tuple(alias for alias in character.aliases if chance.random() > 0.05),
                character.gender if chance.random() > 0.05 else "unknown",
            )
            for character in book.characters
            if spoken[character.name] > _MINOR_QUOTES or chance.random() > 0.2
        ),
    )


def _spans(passage: Passage, maker: WindowMaker, chance: random.Random) -> Iterator[range]:
    start = 0
    while start < len(passage.blocks):
        span = maker.fill(passage, start)
        if any(b.quote and b.quote.speaker for b in passage.blocks[span.start : span.stop]):
            yield span
        start = span.stop - chance.randrange(1 + len(span) // 8)


def _hardness(passage: Passage, span: range, book: Book) -> int:
    """Count the paragraphs whose speaker is not named beside the quote, plus one."""
    tokens = {character.name: ~index for index, character in enumerate(book.characters)}
    spoken, tagged = set(), set()
    for index in span:
        quote = passage.blocks[index].quote
        if quote is None:
            continue
        spoken.add(quote.paragraph)
        for block in passage.blocks[index + 1 : index + 2]:
            if not block.quote and tokens.get(quote.speaker or "") in block.tokens[:_TAG_TOKENS]:
                tagged.add(quote.paragraph)
    return 1 + len(spoken - tagged)


def _example(
    book: Book, passage: Passage, span: range, maker: WindowMaker, chance: random.Random
) -> Example:
    index = {character.name: i for i, character in enumerate(book.characters)}
    blocks = passage.blocks[span.start : span.stop]
    truth = {
        block.quote.id: index.get(block.quote.speaker, NOBODY)
        for block in blocks
        if block.quote and block.quote.speaker
    }
    answers = {quote: truth[quote] for quote in _shown(list(truth), chance)}
    window = maker.window(passage, span, book.characters, answers, chance)
    position = {candidate: i for i, candidate in enumerate(window.candidates)}
    spoken = Counter(quote.speaker for quote in book.quotes())

    def target(quote: Line) -> int:
        if quote.id not in truth:
            return UNLABELLED
        # A main speaker who is no candidate is most often in the list twice, under two names.
        absent = UNLABELLED if spoken[quote.speaker] > _MAIN_QUOTES else position[NOBODY]
        return position.get(truth[quote.id], absent)

    return Example(window, tuple(map(target, window.quotes)))


def _answerable(example: Example) -> Example:
    """Drop the label of a candidate whom only the header names, unless they end it."""
    window = example.window
    present = {*window.tokens[window.body :], *window.symbols[-ALWAYS_ANSWERABLE:]}
    known = {at for at, symbol in enumerate(window.symbols) if symbol in present}
    return Example(window, tuple(t if t in known else UNLABELLED for t in example.targets))


def _shown(quotes: list[str], chance: random.Random) -> list[str]:
    """Some windows show answers, as a user's corrections or the window before will."""
    draw = chance.random()
    if draw < 0.2:
        return chance.sample(quotes, int(len(quotes) * chance.uniform(0.05, 0.3)))
    if draw < 0.45:
        return quotes[: int(len(quotes) * chance.uniform(0.05, 0.25))]
    return []
