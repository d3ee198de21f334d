"""Symbolise and prompt: a quote and its 21 sentences become one input."""

import random
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING

from novelvoice.languages.prompts import PROMPTING
from novelvoice.speakers.paper.settings import MASK_CHANCE, PROMPTS, SYMBOLS, PaperSettings
from novelvoice.speakers.sentences import Place, Sentence

if TYPE_CHECKING:
    from transformers import PreTrainedTokenizerBase

_BRIEF_TAIL = 2


@dataclass(frozen=True, slots=True)
class Symbol:
    """A mention in a context."""

    position: int
    number: int
    """0 for C1, 1 for C2..."""
    distance: int
    """In sentences from the quote."""


@dataclass(frozen=True, slots=True)
class Context:
    """One input, and the keys to its output."""

    tokens: tuple[int, ...]
    candidates: tuple[int, ...]
    """The index into the cast that each symbol stands for, in this context only."""
    symbols: tuple[Symbol, ...]
    utterance: tuple[int, int]
    mask: int | None
    neighbours: tuple[tuple[int, str], ...]
    """The mask and the id of the quotes before and after."""
    hidden: tuple[Symbol, ...] = ()
    """Mentions that a mask has replaced."""


class ContextMaker:
    """Builds contexts. The symbols are new tokens, numbered on from the tokenizer's last."""

    def __init__(self, tokenizer: "PreTrainedTokenizerBase", settings: PaperSettings) -> None:
        self._tokenizer, self._settings = tokenizer, settings
        self._first_symbol = len(tokenizer)
        self._sentence = lru_cache(maxsize=256)(self._encode_sentence)
        self._before, self._after = map(self._encode, PROMPTS[settings.language])
        # Every ablation leaves room for three prompts, so that all read the same text.
        self._room = settings.tokens - 2 - 3 * (len(self._before) + 1 + len(self._after))

    def context(self, place: Place) -> Context:
        """Build a quote's context. Which neighbours get a prompt never depends on a label."""
        kept = self._cut(place)
        prompted = self._prompted(place, list(kept))
        tokens, symbols, masks = [self._tokenizer.cls_token_id], [], {}
        numbers: dict[int, int] = {}
        utterance = (0, 0)
        for index, sentence in kept.items():
            start = len(tokens)
            for token in sentence:
                if token >= 0:
                    tokens.append(token)
                elif ~token in numbers or len(numbers) < SYMBOLS:
                    number = numbers.setdefault(~token, len(numbers))
                    symbols.append(Symbol(len(tokens), number, abs(index - place.at)))
                    tokens.append(self._first_symbol + number)
            if index == place.at:
                utterance = start, len(tokens)
            if index in prompted:
                masks[index] = len(tokens) + len(self._before)
                tokens += [*self._before, self._tokenizer.mask_token_id, *self._after]
        tokens.append(self._tokenizer.sep_token_id)
        own = masks.pop(place.at, None)
        others = tuple((mask, place.sentences[i].quote or "") for i, mask in masks.items())
        return Context(tuple(tokens), tuple(numbers), tuple(symbols), utterance, own, others)

    def hide_mentions(self, context: Context, chance: random.Random) -> Context:
        """MMC: mask names in the two adjacent sentences, if they stand elsewhere too."""
        elsewhere = {symbol.number for symbol in context.symbols if symbol.distance != 1}
        hidden = tuple(
            symbol
            for symbol in context.symbols
            if symbol.distance == 1 and symbol.number in elsewhere and chance.random() < MASK_CHANCE
        )
        tokens = list(context.tokens)
        for symbol in hidden:
            tokens[symbol.position] = self._tokenizer.mask_token_id
        return replace(context, tokens=tuple(tokens), hidden=hidden)

    def _prompted(self, place: Place, indexes: list[int]) -> list[int]:
        if not self._settings.neighbours:
            return [place.at] if self._settings.prompted else []
        quotes = [index for index in indexes if place.sentences[index].quote]
        at = quotes.index(place.at)
        return quotes[max(at - 1, 0) : at + 2]

    def _cut(self, place: Place) -> dict[int, list[int]]:
        """Take sentences outwards from the quote, until the room is used up."""
        kept = {place.at: _shortened(self._shown(place, place.at), self._room // 2)}
        room = self._room - len(kept[place.at])
        for index in sorted(place.context, key=lambda index: abs(index - place.at))[1:]:
            if room == 0:
                break
            tokens = self._shown(place, index)
            # One long sentence before the quote must not crowd out the one after it.
            size = min(len(tokens), room * 2 // 3 if index == place.at - 1 else room)
            kept[index] = tokens[len(tokens) - size :] if index < place.at else tokens[:size]
            room -= size
        return dict(sorted(kept.items()))

    def _shown(self, place: Place, index: int) -> list[int]:
        sentence, brief = place.sentences[index], self._settings.brief
        tokens = self._sentence(sentence)
        if brief is None or (abs(index - place.at) == 1 and not sentence.quote):
            return tokens
        head, tail = brief - _BRIEF_TAIL, len(tokens) - _BRIEF_TAIL
        return [token for at, token in enumerate(tokens) if token < 0 or not head <= at < tail]

    def _encode_sentence(self, sentence: Sentence) -> list[int]:
        """A token below zero is a mention: `~token` is an index into the cast."""
        tokens, position = [], 0
        for mention in sentence.mentions:
            tokens += [*self._encode(sentence.text[position : mention.start]), ~mention.character]
            position = mention.end
        return tokens + self._encode(sentence.text[position:])

    def _encode(self, text: str) -> list[int]:
        tokens: list[int] = self._tokenizer.encode(
            text.lower() if PROMPTING[self._settings.language].lower_case else text,
            add_special_tokens=False,
            split_special_tokens=True,
            verbose=False,
        )
        return tokens


def _shortened(tokens: list[int], limit: int) -> list[int]:
    tail = max(limit // 3, 1)
    return tokens if len(tokens) <= limit else tokens[: limit - tail] + tokens[-tail:]
