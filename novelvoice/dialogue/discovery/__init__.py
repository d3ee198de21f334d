"""Find who is in a book, and who tells it, with no list to go by."""

from collections import Counter, defaultdict
from dataclasses import replace
from typing import Literal

from novelvoice.book import Book, Character, Gender
from novelvoice.dialogue.discovery.cast import believable, make_cast
from novelvoice.dialogue.discovery.chinese import ChineseSpotter
from novelvoice.dialogue.discovery.english import EnglishSpotter
from novelvoice.dialogue.discovery.genders import (
    infer_gender,
    with_address_hints,
    without_idle_pronouns,
)
from novelvoice.dialogue.discovery.likeness import genders_differ, names_conflict
from novelvoice.dialogue.discovery.ltp import ltp_names
from novelvoice.dialogue.discovery.merging import merge
from novelvoice.dialogue.discovery.names import Span, Spotter
from novelvoice.dialogue.discovery.narrators import other_names, tellers
from novelvoice.dialogue.discovery.people import People, Person
from novelvoice.dialogue.discovery.sightings import FIRST_PERSON, Sighting, observe
from novelvoice.dialogue.mentions import MentionFinder
from novelvoice.errors import NovelvoiceError
from novelvoice.languages.cues import CUES

NameSource = Literal["builtin", "ltp"]


def discover(book: Book, names: NameSource = "builtin") -> tuple[Character, ...]:
    """Return who is in the chapters that are read, the most important first."""
    spotter = _spotter(book, names)
    sightings = without_idle_pronouns(observe(book, spotter.spot), book.language)
    sightings = with_address_hints(sightings, spotter.names)
    cues = CUES[book.language]
    people = People(spotter.names, sightings, cues.scene)
    merge(people, spotter.is_pet_form, cues.surname_odds)
    narrators = _gather_narrators(people, spotter, sightings, len(book.read_chapters))
    return make_cast(believable(people), narrators)


def find_narrators(book: Book) -> dict[int, str]:
    """Map the number of each chapter that one of `book.characters` tells as "I" to their name."""
    chapters = book.read_chapters
    told = tellers(_sightings_of_cast(book), len(chapters))
    return {chapters[index].number or 0: name for index, name in told.items()}


def with_likely_genders(book: Book) -> Book:
    """Fill in the genders that the cast lacks, where the pronouns that follow a name agree."""
    if all(character.gender != "unknown" for character in book.characters):
        return book
    hints: dict[str, Counter[Gender]] = defaultdict(Counter)
    for sighting in without_idle_pronouns(_sightings_of_cast(book), book.language):
        hints[sighting.name][sighting.hint] += 1
    cast = (
        replace(c, gender=infer_gender(Counter(), hints[c.name], margin=2))
        if c.gender == "unknown"
        else c
        for c in book.characters
    )
    return replace(book, characters=tuple(cast))


def missing_speakers(book: Book) -> list[tuple[str, int]]:
    """Count the names in speech tags that match none of `book.characters`, most frequent first."""
    spotter, finder = _spotter(book, "builtin"), _finder(book)
    tags = (sighting.name for sighting in observe(book, spotter.spot) if sighting.role == "tag")
    counts = Counter(name for name in tags if name in spotter.names)
    return [
        (name, count)
        for name, count in counts.most_common()
        if not spotter.names[name].vague and not finder.find(name)
    ]


def _spotter(book: Book, names: NameSource) -> Spotter:
    if book.language == "zh":
        return ChineseSpotter(book, ltp_names if names == "ltp" else None)
    if names == "ltp":
        raise NovelvoiceError(
            "LTP finds only Chinese names; leave out `--names ltp` for this book."
        )
    return EnglishSpotter(book)


def _sightings_of_cast(book: Book) -> list[Sighting]:
    finder = _finder(book)

    def spot(text: str) -> list[Span]:
        return [Span(m.start, m.end, book.characters[m.character].name) for m in finder.find(text)]

    return observe(book, spot)


def _finder(book: Book) -> MentionFinder:
    text = " ".join(line.text for chapter in book.read_chapters for line in chapter.lines)
    return MentionFinder(book.characters, book.language, text)


def _gather_narrators(
    people: People, spotter: Spotter, sightings: list[Sighting], chapters: int
) -> set[Person]:
    """Return those who tell the story, each joined with their other names."""
    labels = {
        name.text: person.usual_names[0].text
        for person in people.everyone()
        if not person.vague and (person.roles["tag"] or not person.doubtful)
        for name in person.uses
    } | {FIRST_PERSON: FIRST_PERSON}
    labelled = [replace(s, name=labels[s.name]) for s in sightings if s.name in labels]
    told = tellers(labelled, chapters)
    for pair in other_names(labelled, told):
        one, other = (people.of(spotter.names[label]) for label in pair)
        nickname = not other.narrated and not genders_differ(one, other)
        if one is not other and (nickname or not names_conflict(one, other, spotter.is_pet_form)):
            people.join(one, other)
    narrators = {index: people.of(spotter.names[label]) for index, label in told.items()}
    for sighting in labelled:
        if sighting.name == FIRST_PERSON and sighting.chapter in narrators:
            narrators[sighting.chapter].hints[sighting.hint] += 1
    return set(narrators.values())
