"""Read the model-written scenes. README.md in this folder has their format."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from novelvoice.book import NARRATOR, Book, Chapter, Character, Gender, Line

_MEMBER = re.compile(r"([A-Z])([男女])(\S+)")
_QUOTE = re.compile(r"([A-Z])(“[^“”]*”)")
_LETTER = re.compile("[A-Z]")
_GENDERS: dict[str, Gender] = {"男": "male", "女": "female"}
_I, _TELLER = "我", "叙述者"


def read_scenes() -> Iterator[Book]:
    """Yield a book for each scene, because each has its own cast."""
    for path in sorted(Path(__file__).with_name("scenes").glob("*.txt")):
        scenes = re.split("^@", path.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]
        for number, text in enumerate(scenes):
            yield _scene(f"{path.stem} {number}", text)


def read_cast(row: str) -> dict[str, Character]:
    """Read entries such as `A男周大山/大山`, by their letters."""
    cast = {}
    for letter, gender, forms in _MEMBER.findall(row):
        name, *aliases = forms.split("/")
        cast[letter] = Character(name, tuple(aliases), _GENDERS[gender])
    return cast


def told_by_teller(title: str, lines: Iterable[Line], cast: Iterable[Character]) -> Book:
    """Make a book of one chapter. A member called 我 tells it, under a name that no quote holds."""
    members = tuple(replace(c, name=_TELLER) if c.name == _I else c for c in cast)
    told = tuple(replace(line, speaker=_TELLER) if line.speaker == _I else line for line in lines)
    teller = next((member.name for member in members if member.name == _TELLER), None)
    return Book(title, "", "zh", (Chapter(1, "", told, narrator=teller),), members)


def _scene(title: str, text: str) -> Book:
    heading, *paragraphs = filter(str.strip, text.splitlines())
    cast = read_cast(heading)
    lines: list[Line] = []
    for number, paragraph in enumerate(paragraphs):
        pieces = _QUOTE.split(paragraph)
        for at in range(0, len(pieces), 3):
            if narration := _LETTER.sub("", pieces[at]).strip():
                lines.append(Line(str(len(lines)), "narration", narration, number))
            if pieces[at + 1 :]:
                letter, words = pieces[at + 1 : at + 3]
                speaker = cast[letter].name if letter in cast else NARRATOR
                lines.append(Line(str(len(lines)), "quote", words, number, speaker=speaker))
    return told_by_teller(title, lines, cast.values())
