"""Reduce a window to the tokens that can change who is on stage: names, pronouns, stops, quotes."""

from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from novelvoice.languages.prompts import Prompting
from novelvoice.speakers.layout import ANSWER, Ints, Layout
from novelvoice.speakers.passages import Encode
from novelvoice.speakers.windows import Window

CUES = 11
VALUES = 40
"""Every cue is a whole number below this."""
GENDERS = ("unknown", "male", "female", "nobody")

_ASKED = ANSWER + 1
_NO_EVENT = -1


@dataclass(frozen=True)
class Events:
    """A window as a tracker sees it."""

    states: Tensor
    """(events, 2 × hidden): the encoder's state at the token, and its mean over the clause."""
    cues: Tensor
    """(events, CUES), the kind of event first."""
    names: Tensor
    """(candidates, events): 1 where an event names a candidate."""
    genders: Tensor
    """(candidates,), indexes into `GENDERS`."""

    @property
    def asked(self) -> Tensor:
        """Flag the masks."""
        return self.cues[:, 0] == _ASKED

    @property
    def turns(self) -> Tensor:
        """Flag the quotes, whether they have a mask or show their answer."""
        return self.asked | (self.cues[:, 0] == ANSWER)

    def among(self, kept: Tensor) -> "Events":
        """Keep only the flagged candidates."""
        return replace(self, names=self.names[kept], genders=self.genders[kept])


class EventReader:
    """Finds events in one encoder's vocabulary."""

    def __init__(self, prompting: Prompting, encode: Encode) -> None:
        words = vars(prompting.cues) | {"paragraph": prompting.paragraph}
        self._words = {name: encode(text) for name, text in words.items()}
        self._prefix = len(encode(prompting.prefix))

    def read(self, window: Window, states: Tensor) -> Events:
        """Describe a window, given its (tokens, hidden) states."""
        text = Layout(window, self._words, self._prefix)
        word = text.which("events") * (text.narrated | text.has("paragraph"))
        kind = np.where(word, _ASKED + word, _NO_EVENT)
        kind[text.named] = text.part[text.named]
        kind[text.part == ANSWER] = ANSWER
        kind[list(window.masks)] = _ASKED
        at = np.flatnonzero(kind != _NO_EVENT)
        start, stop = (torch.from_numpy(ends[at]) for ends in (text.clause_start, text.clause_stop))
        summed = functional.pad(states.cumsum(0), (0, 0, 1, 0))
        clauses = (summed[stop] - summed[start]) / (stop - start)[:, None]
        return Events(
            # Training keeps these for every window.
            torch.cat([states[at], clauses], 1).bfloat16(),
            torch.from_numpy(np.stack([kind, *_cues(text)], 1)[at].astype(np.int64)),
            torch.from_numpy(text.tokens[at] == np.array(window.symbols)[:, None]).float(),
            torch.tensor([GENDERS.index(gender) for gender in (*window.genders[:-1], "nobody")]),
        )


def _cues(text: Layout) -> list[Ints]:
    """Plain facts of grammar, which a short training would not find in the states."""
    governed = text.preceding(text.has("prepositions")) > 0
    subject = text.person & text.narrated & ~governed
    spoken = text.has("speech") & text.narrated
    return [
        2 * text.entries() + governed,
        np.minimum(text.earlier(subject, text.sentence), 2),
        text.preceding(text.which("before")) * text.person,
        np.roll(text.which("after"), -1) * text.person,
        text.sentence_shapes(),
        np.minimum(text.earlier(text.narrated, text.clause), 9),
        2 * np.minimum(text.later(text.narrated, text.clause), 9)
        + (text.later(spoken, text.clause) > 0),
        text.which("clause_starts")[text.clause_start],
        np.minimum(text.count(spoken, text.clause), 1),
        np.minimum(text.count(text.strangers(), text.clause), 1),
    ]
