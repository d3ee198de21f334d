"""Train the Chinese adapter on WP, on model-labelled novels and on model-written scenes."""

import argparse
import random
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from chinese.novels import read_novel
from chinese.written import read_scenes

from novelvoice import Book
from novelvoice.speakers.adapter import AdapterSettings, TrackerSettings, open_adapter
from novelvoice.speakers.fitting import fit
from novelvoice.speakers.recipes import Recipe, schedule_for
from novelvoice.speakers.wp import read_wp

SETTINGS = AdapterSettings(
    language="zh",
    encoder="google-bert/bert-base-chinese",
    window=512,
    trackers=TrackerSettings(layers=(4, 7, 10), count=3),
)
FIRST_ROUND = schedule_for(SETTINGS, steps=6000)
SECOND_ROUND = replace(FIRST_ROUND, steps=1400, rate=2e-3)

_GENDERLESS_SHARE = 0.25
_UNPARAGRAPHED_SHARE = 0.6
_STRANGER_SHARE = 0.25


def plainer(book: Book) -> Book:
    """Take the genders from some books and the paragraphs from others: not every book has them."""
    chance = random.Random(book.title)
    if chance.random() < _GENDERLESS_SHARE:
        book = replace(
            book, characters=tuple(replace(c, gender="unknown") for c in book.characters)
        )
    if chance.random() < _UNPARAGRAPHED_SHARE:
        (chapter,) = book.chapters
        lines = tuple(replace(line, paragraph=n) for n, line in enumerate(chapter.lines))
        book = replace(book, chapters=(replace(chapter, lines=lines),))
    return book


def with_strangers(books: list[Book]) -> Iterator[Book]:
    """Copy some chapters with one speaker struck off the cast, as if discovery had missed them."""
    for book in books:
        for chapter in book.chapters:
            title = f"{book.title} {chapter.number} with a stranger"
            chance = random.Random(title)
            spoken = {quote.speaker for quote in chapter.quotes} - {chapter.narrator}
            speakers = [member for member in book.characters if member.name in spoken]
            if speakers and chance.random() < _STRANGER_SHARE:
                stranger = chance.choice(speakers)
                cast = tuple(member for member in book.characters if member != stranger)
                yield replace(book, title=title, chapters=(chapter,), characters=cast)


def training_books(wp: Path, novels: list[Path]) -> list[Book]:
    """WP has the only labels that people made, so it comes twice. A new title draws new symbols."""
    book = read_wp(wp / "train" / "train_unsplit.txt", wp / "name_list.txt").book
    others = [*(chapter for novel in novels for chapter in read_novel(novel)), *read_scenes()]
    return [book, replace(book, title="again"), *map(plainer, others)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wp", type=Path, help="the folder that holds train/ and name_list.txt")
    parser.add_argument("output", type=Path, help="the first round is kept in its first-round/")
    parser.add_argument("novels", type=Path, nargs="*", help="Chinese novels, as EPUB or TXT")
    parser.add_argument("--device", default="auto")
    options = parser.parse_args()
    books = training_books(options.wp, options.novels)
    first = options.output.resolve() / "first-round"
    fit(Recipe(SETTINGS, FIRST_ROUND).course(books, options.device), first, print)
    second = Recipe(SETTINGS, SECOND_ROUND, open_adapter(str(first), "zh"))
    fit(second.course([*books, *with_strangers(books)], options.device), options.output, print)


if __name__ == "__main__":
    main()
