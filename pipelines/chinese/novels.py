"""Label chapters of real novels: plain tags by rule, and the rest from the model's labels."""

import random
import re
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from chinese.written import read_cast, told_by_teller
from novelvoice import Book, Chapter, Character, Line, ingest
from novelvoice.book import NARRATOR
from novelvoice.dialogue.mentions import MentionFinder
from novelvoice.languages.prompts import PROMPTING

_CHAPTERS_BY_RULE = 4
_LEADS_IN = ("：", ":", "︰")
_SENTENCE_END = re.compile("[。！？]")
_COMMA = re.compile("[，；]")
_VERB = "[道说說曰问問想叫喊]"
_SAME_SUBJECT = re.compile(f"(?:[便因忙又乃遂笑叹嘆心大向对對][^，；]{{0,5}}|{_VERB}?){_VERB}.")


def read_novel(path: Path) -> Iterator[Book]:
    """Yield a book for each labelled chapter; of a novel with no labels, for a few chapters."""
    with tempfile.TemporaryDirectory() as folder:
        book = ingest(path, project=folder).script()
    labels = _table("labels.tsv")
    chapters = [c for c in book.read_chapters if any(quote.id in labels for quote in c.quotes)]
    for chapter in chapters or random.Random(1).sample(book.read_chapters, _CHAPTERS_BY_RULE):
        yield _labelled(book, chapter)


def tagged_speaker(tag: str, finder: MentionFinder) -> int | None:
    """Return who a lead-in plainly names."""
    sentence = _SENTENCE_END.split(tag)[-1]
    clauses = _COMMA.split(sentence)
    openers = [next((m for m in finder.find(c) if m.start == 0), None) for c in clauses]
    if not sentence.endswith(_LEADS_IN):
        return None
    if last := openers[-1]:
        return last.character
    if openers[0] and not any(openers[1:]) and _SAME_SUBJECT.fullmatch(clauses[-1]):
        return openers[0].character
    return None


def _labelled(book: Book, chapter: Chapter) -> Book:
    labels, casts, spell = _table("labels.tsv"), _table("casts.tsv"), PROMPTING["zh"].spell
    if listed := next((casts[quote.id] for quote in chapter.quotes if quote.id in casts), None):
        cast = tuple(read_cast(listed).values())
    else:
        # Older Chinese writes 他 for women too, so these books must teach nothing about gender.
        cast = tuple(
            Character(spell(c.name), tuple(map(spell, c.aliases))) for c in book.characters
        )
    given = {labels[quote.id] for quote in chapter.quotes if quote.id in labels} - {NARRATOR}
    known = {name for member in cast for name in (member.name, *member.aliases)}
    cast += tuple(map(Character, sorted(given - known)))
    names = {name: c.name for c in reversed(cast) for name in (c.name, *c.aliases)}
    finder = MentionFinder(cast, "zh", "")

    def speaker(line: Line, before: Line) -> str | None:
        # The lines of a long verse would outweigh a chapter's other quotes.
        if not listed and line.quotation != line.id:
            return None
        if line.id in labels:
            return names.get(labels[line.id], NARRATOR)
        led = line.kind == "quote" and before.kind == "narration"
        found = tagged_speaker(spell(before.text), finder) if led else None
        return None if found is None else cast[found].name

    pairs = zip(chapter.lines, (chapter.lines[0], *chapter.lines), strict=False)
    lines = [replace(line, speaker=speaker(line, before)) for line, before in pairs]
    return told_by_teller(f"{book.title} {chapter.number}", lines, cast)


@cache
def _table(name: str) -> dict[str, str]:
    rows = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return dict(row.split("\t") for row in rows)
