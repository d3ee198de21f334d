"""A head that follows each candidate through a window, for encoders that cannot copy a name."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from novelvoice.speakers.events import CUES, GENDERS, VALUES, Events
from novelvoice.speakers.turn_taking import LINKS, marginals

_EVENT_WIDTH = 128
_WIDTH = 64
_PASSES = 3
_DROPOUT = 0.1
_STATE_DROPOUT = 0.2
_GIVEN = 30.0
"""The score of an answer that the window shows."""


class _Pass(nn.Module):
    """Reads the events in both directions, once for each candidate, with the same weights."""

    def __init__(self) -> None:
        super().__init__()
        self.memory = nn.LSTM(_WIDTH, _WIDTH, batch_first=True, bidirectional=True)
        self.merge = nn.Sequential(nn.Dropout(_DROPOUT), nn.Linear(2 * _WIDTH, _WIDTH))
        self.norm = nn.LayerNorm(_WIDTH)
        self.score = nn.Sequential(nn.Linear(_WIDTH, _WIDTH), nn.GELU(), nn.Linear(_WIDTH, 1))

    def forward(self, tracks: Tensor) -> tuple[Tensor, Tensor]:
        """Take (candidates, events, width) tracks; return new ones, and a score at each event."""
        tracks = self.norm(tracks + self.merge(self.memory(tracks)[0]))
        return tracks, self.score(tracks)


class Tracker(nn.Module):
    """Scores each candidate at each quote, and then settles the quotes together."""

    def __init__(self, hidden: int) -> None:
        super().__init__()
        self.states = nn.Linear(2 * hidden, _EVENT_WIDTH)
        self.cues = nn.EmbeddingBag(CUES * VALUES, _EVENT_WIDTH, mode="sum")
        self.event = nn.Sequential(
            nn.GELU(), nn.Dropout(_DROPOUT), nn.Linear(_EVENT_WIDTH, 3 * _WIDTH)
        )
        self.gender = nn.Embedding(len(GENDERS), _WIDTH)
        self.agreement = nn.Embedding(len(GENDERS) * VALUES, _WIDTH)
        self.passes = nn.ModuleList(_Pass() for _ in range(_PASSES))
        self.rivals = nn.ModuleList(nn.Linear(_WIDTH + 1, _WIDTH) for _ in range(_PASSES - 1))
        self.links = nn.Sequential(
            nn.Linear(6 * _WIDTH, _WIDTH), nn.GELU(), nn.Linear(_WIDTH, LINKS)
        )
        nn.init.normal_(self.states.weight, std=0.01)
        for table in (self.cues, self.gender, self.agreement):
            nn.init.normal_(table.weight, std=0.3)

    def forward(self, events: Events) -> list[Tensor]:
        """Return (masks, candidates) logits after each pass, and last of all the settled ones."""
        tracks, common = self._start(events)
        drafts, turns, asked = [], events.turns, events.asked
        for number, one_pass in enumerate(self.passes):
            tracks, scores = one_pass(tracks)
            drafts.append(scores[:, asked, 0].T)
            shares = scores.softmax(0)
            leader = (shares * tracks).sum(0)
            if number < len(self.rivals):
                others = torch.cat([leader - shares * tracks, 3 * shares], -1)
                tracks = tracks + self.rivals[number](others)
        each = functional.pad(torch.cat([leader, common], -1)[turns], (0, 0, 2, 0))
        links = 2 * self.links(torch.cat([each[2:], each[1:-1], each[:-2]], -1))
        alone = torch.where(asked, scores[..., 0], _GIVEN * events.names).T[turns]
        return [*drafts, marginals(alone, links)[asked[turns]]]

    def _start(self, events: Events) -> tuple[Tensor, Tensor]:
        """Return what each event means to each candidate, and the part that is the same for all."""
        kept = functional.dropout(torch.ones(events.states.shape[1]), _STATE_DROPOUT, self.training)
        cues = self.cues(events.cues + torch.arange(CUES) * VALUES)
        common, own, gendered = self.event(cues + self.states(events.states * kept)).chunk(3, -1)
        genders = events.genders[:, None]
        tracks = common + events.names[..., None] * (own + 1) + self.gender(genders) * gendered
        return tracks + self.agreement(genders * VALUES + events.cues[:, 0]), common
