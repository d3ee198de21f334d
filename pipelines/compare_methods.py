"""Score every method on WP, JY and PDNC: print the table, and plot accuracy against distance.

Each finished cell is kept in the work folder, and is measured again only if its model changes.
"""

import argparse
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import get_args

from matplotlib.figure import Figure

from novelvoice import train
from novelvoice.book import Book, Chapter, Character, Language, Line
from novelvoice.project.derived import derived, stamp
from novelvoice.speakers.labels import Labelled
from novelvoice.speakers.llm import Llm
from novelvoice.speakers.measures import Outcome
from novelvoice.speakers.method import NOBODY_NEAR, Guess, Job, Method
from novelvoice.speakers.methods import open_method
from novelvoice.speakers.paper.settings import SMALL, Without
from novelvoice.speakers.spc import Spc
from novelvoice.stages.corpora import read_corpora
from novelvoice.stages.evaluate import judge, sampled

CORPORA: dict[str, tuple[str, Language]] = {
    "WP": ("wp/test", "zh"),
    "JY": ("jy/dev.jsonl", "zh"),
    "PDNC": ("pdnc/test", "en"),
}
PAPER: dict[str, Without] = {
    # The paper left MMC off on WP.
    "paper": "mmc",
    "paper without auxiliary": "auxiliary",
    "paper without prompt": "prompt",
}
ROWS = ("random", "mlp", "categories", "rules", *PAPER, "spc", "llm")
DISTANCES = {"0-1": (0, 1), "2": (2,), "3-4": (3, 4), "5-10": range(5, 11), "11+": (None,)}

_FEWEST = 10


@dataclass(frozen=True)
class Cell:
    """One method on one corpus."""

    outcomes: list[Outcome]
    is_sample: bool
    seconds_per_quote: float


class Timed:
    """Counts a method's CPU time, and the speeches that it names."""

    def __init__(self, method: Method) -> None:
        self._method, self.fingerprint = method, method.fingerprint
        self.seconds, self.speeches = 0.0, 0

    def attribute(self, job: Job) -> dict[str, Guess]:
        start = time.process_time()
        guesses = self._method.attribute(job)
        self.seconds += time.process_time() - start
        self.speeches += len({q.quotation or q.id for q in job.book.quotes() if q.id in guesses})
        return guesses


class Silent:
    """Stands behind the LLM, so that a reply which names nobody, or several, counts as wrong."""

    fingerprint = "silent"

    def attribute(self, job: Job) -> dict[str, Guess]:
        return {part.id: NOBODY_NEAR for parts in job.each_speech() for part in parts}


def method_for(row: str, language: Language, options: argparse.Namespace) -> Method | None:
    if row == "llm":
        url, model = options.endpoint, options.model
        return url and Llm(Silent(), model=model, server="", endpoint=url, unsure_below=None)
    if row in PAPER:
        return (
            open_method("spc", paper_model(row, options), "zh", "auto")
            if language == "zh"
            else None
        )
    return open_method(row, None, language, "auto")


def paper_model(row: str, options: argparse.Namespace) -> str:
    """Train one variant, or go on with it. A finished run is left as it is."""
    choices = {name: vars(options)[name] for name in ("small", "encoder")}
    name = f"{row} {stamp(choices, PAPER[row], SMALL)[:6]}".replace(" ", "-")
    folder, wp = options.work / name, options.data / "wp"
    choices |= {"epochs": options.epochs, "without": PAPER[row], "dev": [wp / "dev"]}
    return str(train([wp / "train"], folder, recipe="paper", **choices))


@cache
def corpus(path: Path) -> list[Labelled]:
    return read_corpora([path], "list")


def measure(method: Method, corpora: list[Labelled], sample: int | None) -> Cell:
    is_sample = sample is not None and sample < sum(len(each.labels) for each in corpora)
    if sample and is_sample:
        corpora = sampled(corpora, sample, whole_chapters=isinstance(method, Spc))
    if not isinstance(method, Llm):
        # Loading the model is not part of the time for a quote.
        lines = (Line("1", "narration", "Ann, Bea.", 0), Line("2", "quote", "Yes.", 1))
        cast = (Character("Ann"), Character("Bea"))
        method.attribute(
            Job(Book("", "", corpora[0].book.language, (Chapter(1, "", lines),), cast))
        )
    timed = Timed(method)
    return Cell(judge(corpora, timed, None), is_sample, timed.seconds / timed.speeches)


def cells_of(row: str, options: argparse.Namespace) -> dict[str, Cell | None]:
    methods = {language: method_for(row, language, options) for language in get_args(Language)}
    return {
        name: cell_for(row, name, method, options) if (method := methods[language]) else None
        for name, (_, language) in CORPORA.items()
    }


def cell_for(row: str, name: str, method: Method, options: argparse.Namespace) -> Cell:
    slow = name != "WP" and (row == "spc" or row in PAPER)
    sample = options.llm_sample if row == "llm" else options.sample if slow else None
    return derived(
        options.work / f"{row} {name}.json".replace(" ", "-"),
        Cell,
        stamp(method.fingerprint, sample, row == "llm" and options.model),
        lambda: measure(method, corpus(options.data / CORPORA[name][0]), sample),
    )


def shown(row: str, cell: Cell | None) -> Iterator[str]:
    if cell is None:
        yield from ("", "")
        return
    yield f"{accuracy(cell.outcomes):.1f}" + f" (of {len(cell.outcomes)})" * cell.is_sample
    # The LLM's time is spent in its server.
    yield "" if row == "llm" else f"{1000 * cell.seconds_per_quote:.1f}"


def accuracy(outcomes: list[Outcome]) -> float:
    return 100 * sum(outcome.right for outcome in outcomes) / len(outcomes)


def plot(table: dict[str, dict[str, Cell | None]], picture: Path) -> None:
    figure = Figure(figsize=(10.5, 4), layout="constrained")
    for axes, name in zip(figure.subplots(1, 3, sharey=True), CORPORA, strict=True):
        for colour, (row, cells) in enumerate(table.items()):
            outcomes = cell.outcomes if row != "llm" and (cell := cells[name]) else []
            groups = [[o for o in outcomes if o.distance in span] for span in DISTANCES.values()]
            points = [(x, accuracy(g)) for x, g in enumerate(groups) if len(g) >= _FEWEST]
            if points:
                style = {"color": f"C{colour}", "linestyle": "--" if row in PAPER else "-"}
                axes.plot(
                    *zip(*points, strict=True), marker="o", label=row * (name == "WP"), **style
                )
        axes.set_xticks(range(len(DISTANCES)), DISTANCES)
        axes.set(title=name, ylim=(-3, 103))
        axes.grid(alpha=0.3)
    figure.supxlabel("sentences from the quote to its speaker's nearest mention")
    figure.supylabel("accuracy, %")
    figure.legend(loc="outside right center")
    figure.savefig(picture, dpi=100)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder that holds wp, jy and pdnc")
    parser.add_argument("work", type=Path, help="for the cells, the paper's models and the plot")
    parser.add_argument("--only", nargs="+", choices=ROWS, default=ROWS, metavar="ROW")
    parser.add_argument("--small", action="store_true", help="the paper's recipe on a CPU's budget")
    parser.add_argument("--epochs", type=int, help="for the paper's recipe")
    parser.add_argument("--encoder", help="for the paper's recipe")
    parser.add_argument("--sample", type=int, help="items of JY and PDNC for the neural methods")
    parser.add_argument("--endpoint", help="an OpenAI-compatible server; without one, no LLM")
    parser.add_argument("--model", help="the LLM's name")
    parser.add_argument("--llm-sample", type=int, help="items of each corpus for the LLM")
    options = parser.parse_args()
    print("| |", " | ".join(f"{name} | ms" for name in CORPORA), "|")
    print("|---|" + "--:|" * 2 * len(CORPORA))
    table = {}
    for row in options.only:
        table[row] = cells_of(row, options)
        texts = (text for cell in table[row].values() for text in shown(row, cell))
        print(f"| {row} |", " | ".join(texts), "|", flush=True)
    plot(table, options.work / "distance.png")


if __name__ == "__main__":
    main()
