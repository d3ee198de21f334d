"""Train the English adapter on PDNC. Run it again to resume."""

import argparse
from pathlib import Path

from novelvoice.speakers.adapter import AdapterSettings
from novelvoice.speakers.fitting import fit
from novelvoice.speakers.pdnc import labelled_book, read_novels
from novelvoice.speakers.recipes import Recipe, Schedule

HARD_NOVELS = ("TheGambler", "TheSunAlsoRises")
"""Held out of training, because the dev novels are too easy to tune on."""

RECIPE = Recipe(
    AdapterSettings(
        language="en", encoder="answerdotai/ModernBERT-large", window=1024, first_layer=10
    ),
    Schedule(steps=500),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pdnc", type=Path, help="the folder that holds train/, dev/ and test/")
    parser.add_argument("output", type=Path)
    parser.add_argument("--device", default="auto")
    options = parser.parse_args()
    novels = read_novels(options.pdnc / "train")
    books = [labelled_book(novel) for novel in novels if novel.name not in HARD_NOVELS]
    fit(RECIPE.course(books, options.device), options.output, print)


if __name__ == "__main__":
    main()
