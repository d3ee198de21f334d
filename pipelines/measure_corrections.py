"""Answer the least sure tenth of the labelled quotes, attribute again, and count the errors."""

import argparse
from dataclasses import replace
from pathlib import Path

from platformdirs import user_cache_path

from novelvoice.speakers.methods import open_method
from novelvoice.stages.corpora import read_corpora
from novelvoice.stages.evaluate import judge


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="+")
    parser.add_argument("--model")
    options = parser.parse_args()
    corpora, cache = read_corpora(options.data, "list"), user_cache_path("novelvoice")
    method = open_method("spc", options.model, corpora[0].book.language, "auto")
    items = before = outright = after = 0
    for corpus in corpora:
        judged = list(zip(corpus.labels, judge([corpus], method, cache), strict=True))
        found = sorted((pair for pair in judged if pair[0].line), key=lambda p: p[1].confidence)
        answers = {label.line or "": label.speaker for label, _ in found[: len(found) // 10]}
        rest = replace(corpus, labels=tuple(ln for ln in corpus.labels if ln.line not in answers))
        errors = [label for label, outcome in judged if not outcome.right]
        items, before = items + len(judged), before + len(errors)
        outright += sum(label.line not in answers for label in errors)
        after += sum(not o.right for o in judge([rest], method, cache, answers=answers))
    print(f"{before} errors in {items} items")
    print(f"{outright} once the least sure tenth of each book is answered")
    print(f"{after} once the model has seen those answers")


if __name__ == "__main__":
    main()
