"""Turn chapters into blocks of tokens, with names lifted out and long stretches cut short."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from novelvoice.book import Book, Chapter, Character, Line
from novelvoice.dialogue.mentions import Mention, MentionFinder
from novelvoice.languages.prompts import Prompting

Encode = Callable[[str], list[int]]

_MENTIONS_KEPT = 3
_RECENT = 8
_MAIN = 4
_MARKS = "\"'“”‘’„‚«»‹›「」『』 "
_DASHES = "—―–-"


@dataclass(frozen=True, slots=True)
class Block:
    """A quote, or all the narration between two quotes.

    A token below zero is a mention: `~token` is an index into the cast.
    """

    tokens: tuple[int, ...]
    quote: Line | None
    recent: tuple[int, ...]
    """Who was named up to the end of this block, cut text included, the latest first."""


@dataclass(frozen=True, slots=True)
class Passage:
    """One chapter, ready to be cut into windows."""

    chapter: Chapter
    blocks: tuple[Block, ...]
    standing: tuple[int, ...]
    """Who is a candidate everywhere: the narrator, and those whom the chapter names most."""


def read_passages(book: Book, encode: Encode, prompting: Prompting) -> Iterator[Passage]:
    """Yield a passage for each chapter that is read."""
    reader = _Reader(book, encode, prompting)
    return (reader.passage(chapter) for chapter in book.read_chapters)


class _Reader:
    def __init__(self, book: Book, encode: Encode, prompting: Prompting) -> None:
        text = " ".join(line.text for chapter in book.read_chapters for line in chapter.lines)
        spell = prompting.spell
        cast = [
            Character(spell(c.name), tuple(map(spell, c.aliases)), c.gender)
            for c in book.characters
        ]
        self._finder = MentionFinder(cast, book.language, spell(text))
        self._index = {character.name: i for i, character in enumerate(book.characters)}
        self._encode = encode
        self._prompting = prompting
        self._gap = encode(prompting.gap)
        self._recent: dict[int, None] = {}

    def passage(self, chapter: Chapter) -> Passage:
        narrator = self._index.get(chapter.narrator or "")
        blocks: list[Block] = []
        narration: list[int] = []
        named: Counter[int] = Counter()
        paragraph = -1
        # Text that has lost its paragraphs comes as a line to each, or as one paragraph.
        paragraphs = len({line.paragraph for line in chapter.lines})
        opener = self._prompting.paragraph if 1 < paragraphs < len(chapter.lines) else "\n"
        for line in chapter.lines:
            lead = " " if line.paragraph == paragraph else opener
            paragraph = line.paragraph
            tokens = self._tokens(line, lead, narrator)
            if line.kind != "quote":
                narration += tokens
                named.update(~token for token in tokens if token < 0)
                continue
            if narration:
                blocks.append(self._block(narration, None, narrator))
                narration = []
            blocks.append(self._block(tokens, line, narrator))
        if narration:
            blocks.append(self._block(narration, None, narrator))
        standing = [] if narrator is None else [narrator]
        standing += [character for character, _ in named.most_common(_MAIN)]
        return Passage(chapter, tuple(blocks), tuple(dict.fromkeys(standing)))

    def _tokens(self, line: Line, lead: str, narrator: int | None) -> list[int]:
        text = line.text
        if line.kind == "quote":
            opening, closing = self._prompting.marks
            text = opening + text.lstrip(_DASHES).strip(_MARKS) + closing
        text = lead + self._prompting.spell(text)
        mentions = [(mention, "") for mention in self._finder.find(text)]
        if narrator is not None and line.kind == "narration":
            # With "I" shown as a name, a first-person book reads like any other.
            for word in self._prompting.first_person.finditer(text):
                ending = self._prompting.possessive if word["possessive"] else ""
                mentions.append((Mention(word.start(), word.end(), narrator), ending))
            mentions.sort(key=lambda pair: pair[0].start)
        tokens: list[int] = []
        position, carried = 0, ""
        for mention, ending in mentions:
            if mention.start >= position:
                before = text[position : mention.start].rstrip(" ")
                tokens += self._encode(carried + before + self._prompting.prefix)
                tokens.append(~mention.character)
                position, carried = mention.end, ending
        return tokens + self._encode(carried + text[position:])

    def _block(self, tokens: list[int], quote: Line | None, narrator: int | None) -> Block:
        for token in tokens:
            if token < 0:
                self._recent.pop(~token, None)
                self._recent[~token] = None
        self._recent = dict.fromkeys(list(self._recent)[-_RECENT:])
        head, tail = self._prompting.quote_kept if quote else self._prompting.narration_kept
        if len(tokens) > head + tail + 8:
            # Every "I" is a mention, and would crowd out whoever a later "he" means.
            cut = [t for t in tokens[head:-tail] if t < 0 and ~t != narrator][-_MENTIONS_KEPT:]
            middle = [*self._gap, *cut, *self._gap] if cut else self._gap
            tokens = [*tokens[:head], *middle, *tokens[-tail:]]
        return Block(tuple(tokens), quote, tuple(reversed(self._recent)))
