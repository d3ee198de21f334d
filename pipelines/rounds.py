"""Train an adapter in two rounds, of which the second starts from the first."""

import argparse
from pathlib import Path

from novelvoice import Book
from novelvoice.speakers.adapter import WEIGHTS, AdapterSettings, open_adapter
from novelvoice.speakers.fitting import fit
from novelvoice.speakers.recipes import Recipe, Schedule

Round = tuple[Schedule, list[Book]]


def add_options(parser: argparse.ArgumentParser) -> None:
    """Add the output folder, and the options that `train` reads."""
    parser.add_argument("output", type=Path, help="the first round is kept in its first-round/")
    parser.add_argument("--first-round", type=Path, help="an adapter to take in its place")
    parser.add_argument("--device", default="auto")


def train(
    settings: AdapterSettings, first: Round, second: Round, options: argparse.Namespace
) -> None:
    """Run both rounds, or go on from their checkpoints."""
    start = (options.first_round or options.output / "first-round").resolve()
    if not options.first_round and not (options.output / WEIGHTS).exists():
        schedule, books = first
        fit(Recipe(settings, schedule).course(books, options.device), start, print)
    schedule, books = second
    recipe = Recipe(settings, schedule, open_adapter(str(start), settings.language))
    fit(recipe.course(books, options.device), options.output, print)
