"""Read the World of Plainness corpus."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from novelvoice.book import Book, Chapter, Character, Line, Paragraph, Section
from novelvoice.dialogue.lines import split_lines
from novelvoice.speakers.labels import Label, Labelled

_INSTANCE_ROWS = 26
_SENTENCES = 21
_RUNS_ON = re.compile(r"”.*\w")


def read_wp(path: Path, name_list: Path) -> Labelled:
    """Read one split. Its instances overlap, so they are stitched back into passages."""
    characters = tuple(
        Character(name, tuple(aliases), "male" if gender == "1" else "female")
        for gender, name, *aliases in map(str.split, _rows(name_list))
    )
    names = {alias: c.name for c in characters for alias in (*c.aliases, c.name)}
    rows = path.read_text(encoding="utf-8").splitlines()
    passages: list[list[Line]] = []
    labels = []
    for first in range(0, len(rows) - _SENTENCES, _INSTANCE_ROWS):
        sentences = rows[first + 1 : first + 1 + _SENTENCES]
        speaker, _, category = (
            row.partition(":")[2].strip() for row in rows[first + 1 + _SENTENCES :][:3]
        )
        lines, start = _stitch(passages, sentences)
        target = lines[start + _SENTENCES // 2]
        lines[target.paragraph] = replace(
            target, kind="quote", quotation=target.id, speaker=names[speaker]
        )
        labels.append(Label(target.id, names[speaker], category))
    chapters = tuple(_chapter(number, lines) for number, lines in enumerate(passages, 1))
    return Labelled(Book("World of Plainness", "", "zh", chapters, characters), tuple(labels))


def _chapter(number: int, lines: list[Line]) -> Chapter:
    """The corpus has lost its paragraphs, so each line is one."""
    pieces = (piece for line in lines for piece in _pieces(line))
    return Chapter(number, "", tuple(replace(p, paragraph=n) for n, p in enumerate(pieces)))


def _pieces(line: Line) -> Iterator[Line]:
    """Some rows hold a quote with its tag, or with the reply. The label is the first quote's."""
    if not line.text.startswith("“") or not _RUNS_ON.search(line.text):
        yield line
        return
    (pieces,) = split_lines([Section("", (Paragraph(line.text),))], "zh")
    if pieces[0].kind != "quote":
        yield line
        return
    yield replace(line, kind="quote", text=pieces[0].text, quotation=line.id)
    for number, piece in enumerate(pieces[1:], 1):
        name = f"{line.id}.{number}"
        yield replace(piece, id=name, quotation=piece.quotation and name)


def _rows(path: Path) -> list[str]:
    return [row for row in path.read_text(encoding="utf-8").splitlines() if row.strip()]


def _stitch(passages: list[list[Line]], sentences: list[str]) -> tuple[list[Line], int]:
    """Add sentences to the passage that they overlap; return it, and where they start in it."""
    lines, start = _overlap(passages, sentences) or ([], 0)
    if not lines:
        passages.append(lines)
    number = next(n for n, passage in enumerate(passages) if passage is lines)
    for text in sentences[len(lines) - start :]:
        line = Line(f"{number}.{len(lines)}", "narration", text, len(lines))
        spoken = text.startswith("“") and (text.endswith("”") or "”" not in text)
        lines.append(replace(line, kind="quote", quotation=line.id) if spoken else line)
    return lines, start


def _overlap(passages: list[list[Line]], sentences: list[str]) -> tuple[list[Line], int] | None:
    for lines in reversed(passages):
        for start in range(len(lines) - 1):
            if lines[start].text == sentences[0]:
                shared = [line.text for line in lines[start : start + _SENTENCES]]
                if shared == sentences[: len(shared)]:
                    return lines, start
    return None
