"""Strike every third speaker off the list, and see whether their quotes go to the narrator."""

import argparse
from collections import Counter
from dataclasses import replace
from pathlib import Path

from platformdirs import user_cache_path

from novelvoice.book import NARRATOR
from novelvoice.speakers.methods import open_method
from novelvoice.stages.corpora import read_corpora
from novelvoice.stages.evaluate import judge


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="+")
    parser.add_argument("--model")
    options = parser.parse_args()
    corpora = read_corpora(options.data, "list")
    method = open_method("spc", options.model, corpora[0].book.language, "auto")
    items: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for corpus in corpora:
        spoken = Counter(label.speaker for label in corpus.labels)
        struck = {name for name, _ in spoken.most_common()[2::3]}
        struck -= {NARRATOR, *(chapter.narrator for chapter in corpus.book.chapters)}
        cast = tuple(member for member in corpus.book.characters if member.name not in struck)
        shorter = replace(corpus, book=replace(corpus.book, characters=cast))
        for outcome in judge([shorter], method, user_cache_path("novelvoice")):
            gone = outcome.truth in struck
            for kind in ("struck off", f"struck off, {outcome.category}") if gone else ("listed",):
                items[kind] += 1
                right[kind] += outcome.guess == NARRATOR if gone else outcome.right
    for kind in sorted(items):
        print(f"{kind}: {right[kind]} of {items[kind]} right")


if __name__ == "__main__":
    main()
