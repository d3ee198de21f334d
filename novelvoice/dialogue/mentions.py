"""Find where a text names the members of its cast."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from novelvoice.book import Character, Language
from novelvoice.languages.chinese_words import AFTER_NAME, BEFORE_NAME
from novelvoice.languages.english_words import (
    FAMILY_NOUNS,
    NAME_PARTICLES,
    PLACE_NOUNS,
    POSSESSIVES,
)
from novelvoice.languages.given_names import GIVEN_NAMES
from novelvoice.languages.titles import ABBREVIATED, SAME_TITLE, STYLES, TITLES

Key = tuple[str, ...]

_TOKEN = {
    "en": re.compile(r"[^\W_]+(?:['’](?![sS]\b|ll\b|d\b|ve\b)[^\W_]+)*"),
    "zh": re.compile(r"[A-Za-z]+|[^\W_]"),
}
_MISS = re.compile(r"\bMiss (\w+)")
_TITLE_GOES_ON = re.compile(rf"-\w| (?:(?:of|{'|'.join(NAME_PARTICLES)}) )*(?!I\b)[A-Z]")
"""In "the Count de Vane" or "the sergeant-major", the rank alone does not say who is meant."""
_ARTICLES = frozenset({"the", "a", "an", "one"})
_MEMORY = {"en": 20_000, "zh": 6_000}
"""For how many characters of text a person's full name decides who a shared alias means."""
_JOINS = frozenset({"", " ", "-", "\n", "·", "・"})


@dataclass(frozen=True, slots=True)
class Mention:
    """A stretch of text that names the character at this index of the cast."""

    start: int
    end: int
    character: int


class MentionFinder:
    """Matches names and aliases. Give it texts in book order: it remembers who was named last."""

    def __init__(self, characters: Sequence[Character], language: Language, text: str) -> None:
        """`text` is the whole book, which shows whether "Little" or "Hope" is mostly a name."""
        self._characters = characters
        self._language = language
        self._words = [{word for key in self._keys(c) for word in key} for c in characters]
        aliases = self._index_aliases(text)
        self._ranks = self._index_ranks(aliases)
        self._owners = aliases | self._ranks
        self._longest: dict[str, int] = defaultdict(int)
        for key in self._owners:
            self._longest[key[0]] = max(self._longest[key[0]], len(key))
        self._last_named: dict[int, int] = {}
        self._times_named: Counter[int] = Counter()
        self._read = 0

    def find(self, text: str) -> list[Mention]:
        """Return the mentions in a text, longest alias first where several start together."""
        tokens = list(_TOKEN[self._language].finditer(text))
        words = [_fold(token[0]) for token in tokens]
        mentions = []
        index = 0
        while index < len(words):
            size = self._match(text, tokens, words, index) if words[index] in self._longest else 0
            if not size:
                index += 1
                continue
            start, end = tokens[index].start(), tokens[index + size - 1].end()
            owners = self._owners[tuple(words[index : index + size])]
            if index and _leads_name(text, tokens, index):
                before = words[index - 1]
                owners = self._who_can_follow(before, words[index], owners)
                start = tokens[index - 1].start() if before in TITLES else start
            index += size
            if owners and not (index < len(words) and _names_something_else(text, tokens, index)):
                mentions.append(Mention(start, end, self._settle(owners, self._read + start)))
        self._read += len(text)
        return mentions

    def _match(self, text: str, tokens: list[re.Match[str]], words: list[str], index: int) -> int:
        """Return how many tokens the longest alias at this place covers, or 0."""
        for size in range(min(self._longest[words[index]], len(words) - index), 0, -1):
            if (key := tuple(words[index : index + size])) not in self._owners:
                continue
            run = tokens[index : index + size]
            if key in self._ranks and _TITLE_GOES_ON.match(text, run[-1].end()):
                continue
            if size == 1 and self._language == "zh" and not words[index].isascii():
                return int(stands_alone(text, run[0].start()))
            # "Will" and "Rose" are names only with a capital; "the old man" needs none.
            described = words[index] in _ARTICLES or words[index] in POSSESSIVES
            cased = described or not run[-1][0][0].islower()
            if cased and all(_joined(text, a, b) for a, b in pairwise(run)):
                return size
        return 0

    def _who_can_follow(self, before: str, word: str, owners: list[int]) -> list[int]:
        """Keep "Mrs. Hale" and "Susan Hale" from being taken for the man who is called "Hale"."""
        gender = TITLES.get(before) or GIVEN_NAMES.get(before, "unknown")
        if gender == "unknown" or (before in GIVEN_NAMES and word in GIVEN_NAMES):
            return owners
        return [
            i
            for i in owners
            if self._characters[i].gender in (gender, "unknown")
            and (word in GIVEN_NAMES or _may_be_called(before, self._words[i]))
        ]

    def _settle(self, owners: list[int], position: int) -> int:
        """Give a shared alias to the owner last named beyond doubt, or else to the most named."""
        if len(owners) == 1:
            self._last_named[owners[0]] = position
            self._times_named[owners[0]] += 1
            return owners[0]
        since = position - _MEMORY[self._language]
        recent = [i for i in owners if self._last_named.get(i, since) > since]
        if recent:
            return max(recent, key=self._last_named.__getitem__)
        return max(owners, key=self._times_named.__getitem__)

    def _index_aliases(self, text: str) -> dict[Key, list[int]]:
        listed: dict[Key, list[int]] = defaultdict(list)
        for index, character in enumerate(self._characters):
            for key in self._keys(character):
                listed[key].append(index)
        return {**self._implied(text, listed), **listed} if self._language == "en" else listed

    def _implied(self, text: str, listed: Container[Key]) -> dict[Key, list[int]]:
        uses = Counter(_TOKEN["en"].findall(text))
        misses = {name for name in map(_fold, _MISS.findall(text)) if ("miss", name) not in listed}
        implied: dict[Key, list[int]] = defaultdict(list)
        for index, character in enumerate(self._characters):
            keys, words = self._keys(character), self._words[index]
            # Where the book has a "Miss Hale" whom no one claims, "Ada Hale" is not "Mrs. Hale".
            if words & misses and "mrs" not in words and character.gender == "female":
                words = words | {"miss"}
            for short in {short for key in keys for short in _short_forms(key, character, words)}:
                if len(short) > 1 or uses[short[0]] <= uses[short[0].capitalize()]:
                    implied[short].append(index)
        return implied

    def _index_ranks(self, taken: Container[Key]) -> dict[Key, list[int]]:
        """Let "the count" mean Count Vane, unless it is somebody's alias."""
        ranks: dict[Key, list[int]] = defaultdict(list)
        for index, character in enumerate(self._characters):
            for rank in {_rank(key) for key in self._keys(character)} & STYLES:
                if ("the", rank) not in taken:
                    ranks["the", rank].append(index)
        return ranks

    def _keys(self, character: Character) -> set[Key]:
        names = (character.name, *character.aliases)
        return {tuple(map(_fold, _TOKEN[self._language].findall(name))) for name in names} - {()}


def stands_alone(text: str, index: int) -> bool:
    """Whether a Chinese character is a word of its own: 秀 in 秀笑了, and not in 优秀 or 秀才."""
    before, after = text[max(index - 1, 0) : index], text[index + 1 : index + 2]
    return (not before.isalpha() or before in BEFORE_NAME) and (
        not after.isalpha() or after in AFTER_NAME
    )


def _fold(word: str) -> str:
    return word.lower().replace("’", "'")


def _joined(text: str, left: re.Match[str], right: re.Match[str]) -> bool:
    """Whether two neighbouring words can be parts of one name."""
    gap = text[left.end() : right.start()]
    abbreviated = len(left[0]) <= 2 or _fold(left[0]) in ABBREVIATED
    return gap in _JOINS or (gap in (".", ". ") and abbreviated)


def _leads_name(text: str, tokens: list[re.Match[str]], index: int) -> bool:
    return tokens[index - 1][0][0].isupper() and _joined(text, tokens[index - 1], tokens[index])


def _names_something_else(text: str, tokens: list[re.Match[str]], index: int) -> bool:
    """Whether the word after a name makes it a place or a family: "Hale Park", "the Hale girls"."""
    word = tokens[index][0]
    is_place = word[0].isupper() and word.lower() in PLACE_NOUNS
    return (is_place or word in FAMILY_NOUNS) and _joined(text, tokens[index - 1], tokens[index])


def _rank(key: Key) -> str:
    """Return the word that stands before a name. "The Doctor's Wife" has none."""
    words = key[key[0] == "the" :]
    return SAME_TITLE.get(words[0], words[0]) if len(words) > 1 and "s" not in words else ""


def _may_be_called(title: str, own_words: set[str]) -> bool:
    """A woman who is known only as "Mrs." is not "Miss", nor the other way round."""
    known = {SAME_TITLE.get(word, word) for word in own_words} & {"miss", "mrs"}
    title = SAME_TITLE.get(title, title)
    return title not in ("miss", "mrs") or not known or title in known


def _short_forms(key: Key, character: Character, own_words: set[str]) -> Iterator[Key]:
    """Yield the forms that a list seldom spells out: a given name or a surname alone."""
    if key[0] in POSSESSIVES:
        return
    if key[0] in _ARTICLES:
        if len(key) > 1:
            yield ("the", *key[1:])
        return
    if len(key) == 1:
        yield ("the", *key)
        return
    names = tuple(word for word in key if word not in TITLES and len(word) > 1)
    if not 0 < len(names) <= 3:
        return
    # In "Mrs. John Vane" the names are her husband's.
    borrowed = key[0] == "mrs" and GIVEN_NAMES.get(names[0]) == "male"
    if len(names) > 1 and not borrowed:
        yield names
        yield names[:1]
    if character.gender != "female":
        yield names[-1:]
    elif len(names) > 1:
        # Novels seldom call a woman by her surname alone.
        titles = (title for title in ("miss", "mrs", "ms") if _may_be_called(title, own_words))
        yield from ((title, names[-1]) for title in titles)
