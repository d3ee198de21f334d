"""Train the Chinese adapter on WP, on model-labelled novels and on model-written scenes."""

import argparse
import random
from dataclasses import replace
from pathlib import Path

from chinese.novels import read_novel
from chinese.written import read_scenes

from novelvoice import Book
from novelvoice.speakers.adapter import AdapterSettings, TrackerSettings
from novelvoice.speakers.fitting import fit
from novelvoice.speakers.recipes import Recipe, schedule_for
from novelvoice.speakers.wp import read_wp

SETTINGS = AdapterSettings(
    language="zh",
    encoder="google-bert/bert-base-chinese",
    window=512,
    trackers=TrackerSettings(layers=(4, 7, 10), count=3),
)
RECIPE = Recipe(SETTINGS, schedule_for(SETTINGS, steps=6000))

_GENDERLESS_SHARE = 0.25
_UNPARAGRAPHED_SHARE = 0.6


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


def training_books(wp: Path, novels: list[Path]) -> list[Book]:
    """WP has the only labels that people made, so it comes twice. A new title draws new symbols."""
    book = read_wp(wp / "train" / "train_unsplit.txt", wp / "name_list.txt").book
    others = [*(chapter for novel in novels for chapter in read_novel(novel)), *read_scenes()]
    return [book, replace(book, title="again"), *map(plainer, others)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wp", type=Path, help="the folder that holds train/ and name_list.txt")
    parser.add_argument("output", type=Path)
    parser.add_argument("novels", type=Path, nargs="*", help="Chinese novels, as EPUB or TXT")
    parser.add_argument("--device", default="auto")
    options = parser.parse_args()
    books = training_books(options.wp, options.novels)
    fit(RECIPE.course(books, options.device), options.output, print)


if __name__ == "__main__":
    main()
