"""Measure speaker attribution on labelled data."""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import cast, get_args

from platformdirs import user_cache_path

from novelvoice.book import Book
from novelvoice.devices import DeviceName
from novelvoice.errors import NovelvoiceError
from novelvoice.progress import Progress, silent
from novelvoice.project.guesses import Choice
from novelvoice.speakers.baselines import category
from novelvoice.speakers.labels import Label, Labelled
from novelvoice.speakers.measures import Evaluation, Outcome, paired, summarise
from novelvoice.speakers.method import BaselineName, Guess, Job, Method, MethodName
from novelvoice.speakers.methods import open_method
from novelvoice.speakers.sentences import Text, read_text
from novelvoice.speakers.spc import Spc
from novelvoice.stages.attributor import Attributor, job_in
from novelvoice.stages.corpora import Given, read_corpora
from novelvoice.stages.labelled import agreements


def evaluate(
    data: Sequence[Path | str],
    *,
    given: Given = "list",
    method: MethodName | BaselineName | None = None,
    model: str | None = None,
    endpoint: str | None = None,
    unsure_below: float | None = None,
    sample: int | None = None,
    device: DeviceName = "auto",
    progress: Progress = silent,
) -> Evaluation:
    """Attribute labelled books as `attribute` would, and score every labelled item, or a sample."""
    baseline = method in get_args(BaselineName)
    attributor = Attributor(
        None if baseline else cast(MethodName | None, method),
        model=model,
        endpoint=endpoint,
        unsure_below=unsure_below,
        device=device,
    )
    corpora = _read(data, given)
    language = corpora[0].book.language
    if method and baseline:
        opened = open_method(method, model, language, device)
    else:
        opened = attributor.method(attributor.choice or Choice(), language)
    if sample:
        corpora = sampled(corpora, sample, whole_chapters=isinstance(opened, Spc))
    found = judge(corpora, opened, user_cache_path("novelvoice"), progress, given == "nothing")
    return replace(summarise(found), agreement=agreements(data))


def outcomes(
    data: Sequence[Path | str],
    *,
    given: Given = "list",
    model: str | None = None,
    device: DeviceName = "auto",
    progress: Progress = silent,
) -> list[Outcome]:
    """Return each labelled item with SPC's guess."""
    corpora = _read(data, given)
    method = open_method("spc", model, corpora[0].book.language, device)
    return judge(corpora, method, user_cache_path("novelvoice"), progress, given == "nothing")


def judge(
    corpora: Sequence[Labelled],
    method: Method,
    cache: Path | None,
    progress: Progress = silent,
    pair_names: bool = False,
    answers: Mapping[str, str] | None = None,
) -> list[Outcome]:
    """Hide the labels from a method, and set its guesses beside them. It is shown `answers`."""
    results = []
    for corpus in corpora:
        book = with_speakers(corpus.book, answers or {})
        wanted = {label.line for label in corpus.labels if label.line}
        job = replace(
            job_in(cache, book, progress) if cache else Job(book, progress=progress),
            chapters={c.number for c in book.chapters if any(q.id in wanted for q in c.quotes)},
            quotes=wanted,
            task=book.title,
        )
        guesses, text = method.attribute(job), read_text(book)
        found = [_outcome(book.title, label, guesses, text) for label in corpus.labels]
        results += paired(found) if pair_names else found
    return results


def sampled(corpora: Sequence[Labelled], size: int, whole_chapters: bool) -> list[Labelled]:
    """Keep `size` items, the same on every run; for a method that reads chapters, in chapters."""
    groups: dict[tuple[int, object], list[tuple[int, Label]]] = defaultdict(list)
    for n, corpus in enumerate(corpora):
        chapters = {q.id: c.number for c in corpus.book.chapters for q in c.quotes}
        for index, label in enumerate(corpus.labels):
            groups[n, chapters.get(label.line or "") if whole_chapters else index].append(
                (n, label)
            )
    order = random.Random(1).sample(list(groups.values()), len(groups))
    kept = [item for group in order for item in group][:size]
    some = (
        Labelled(corpus.book, tuple(label for owner, label in kept if owner == n))
        for n, corpus in enumerate(corpora)
    )
    return [corpus for corpus in some if corpus.labels]


def _read(data: Sequence[Path | str], given: Given) -> list[Labelled]:
    corpora = read_corpora(data, given)
    if given == "nothing" and any(q.speaker for corpus in corpora for q in corpus.book.quotes()):
        raise NovelvoiceError(
            "Only PDNC has the raw text that --given nothing needs; leave it out."
        )
    return corpora


def _outcome(novel: str, label: Label, guesses: dict[str, Guess], text: Text) -> Outcome:
    guess, place = guesses.get(label.line or ""), text.places.get(label.line or "")
    if guess is None or place is None:
        return Outcome(novel, label.category, label.speaker, None, 0.0, ())
    speaker = text.index_of(label.speaker)
    nearest = None if speaker is None else place.nearest.get(speaker)
    return Outcome(
        novel,
        label.category,
        label.speaker,
        guess.speaker,
        guess.confidence,
        tuple(guess.candidates),
        category(text, place),
        None if nearest is None else abs(nearest - place.at),
    )


def with_speakers(book: Book, answers: Mapping[str, str]) -> Book:
    """Give the quotes with these ids their speakers, and all others none."""
    chapters = (
        replace(c, lines=tuple(replace(line, speaker=answers.get(line.id)) for line in c.lines))
        for c in book.chapters
    )
    return replace(book, chapters=tuple(chapters))
