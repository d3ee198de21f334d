"""Fit trackers on an encoder that stays as it is, so that it reads each window only once."""

import hashlib
import random
from collections.abc import Sequence
from functools import cache

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from novelvoice.book import Book
from novelvoice.errors import NovelvoiceError
from novelvoice.speakers.adapter_course import AdapterCourse
from novelvoice.speakers.events import Events
from novelvoice.speakers.examples import ALWAYS_ANSWERABLE, UNLABELLED, every_example
from novelvoice.speakers.recipes import Recipe

_USUAL_QUOTES = 8
"""A loss is divided by this for each window, so that every quote counts the same."""
_DRAFT_WEIGHT = 0.15
_STATE_RATE = 0.15
"""At the full rate, the hundreds of inputs from the encoder drown the cues."""
_ABSENT_KEPT = 0.25


class TrackerCourse(AdapterCourse):
    """Trains each tracker on its own order of the windows, so that they err in different places."""

    _checkpoint_steps = 50

    def __init__(self, books: Sequence[Book], recipe: Recipe, device: torch.device) -> None:
        super().__init__(recipe, device)
        schedule = recipe.schedule
        self._encoder.model.requires_grad_(False)
        self._encoder.place()
        self._examples = list(every_example(books, self._maker, schedule.seed))
        if not self._examples:
            raise NovelvoiceError(
                "No labelled quote has its speaker named near it; give more data."
            )
        self._events, self._order = cache(self._read), cache(self._shuffled)
        self.weights = dict(self._encoder.trackers.train().named_parameters())
        slow = [name for name in self.weights if name.endswith("states.weight")]
        groups = [
            {"params": [w for name, w in self.weights.items() if name not in slow], "share": 1},
            {"params": [self.weights[name] for name in slow], "share": _STATE_RATE},
        ]
        self.optimizer: torch.optim.Optimizer = torch.optim.AdamW(
            groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True
        )
        self.run = hashlib.sha256(repr((recipe, self._examples)).encode()).hexdigest()

    def learn(self, step: int) -> tuple[float, float]:
        """Give each tracker one batch. All chance follows from the step."""
        schedule, size = self._recipe.schedule, self._recipe.schedule.windows_per_step
        torch.manual_seed(schedule.seed * self.steps + step)
        loss, hits = 0.0, []
        for member, tracker in enumerate(self._encoder.trackers):
            for count in range(step * size, (step + 1) * size):
                epoch, turn = divmod(count, len(self._examples))
                events, targets = _thinned(*self._events(self._order(member, epoch)[turn]))
                guesses = tracker(events)
                *drafts, final = (cross_entropy(g, targets, reduction="sum") for g in guesses)
                share = (final + _DRAFT_WEIGHT * sum(drafts)) / (_USUAL_QUOTES * size)
                torch.autograd.backward(share)
                loss += final.item()
                hits += (guesses[-1].argmax(-1) == targets)[targets != UNLABELLED].tolist()
            torch.nn.utils.clip_grad_norm_(tracker.parameters(), 1.0)
        for group in self.optimizer.param_groups:
            group["lr"] = schedule.rate * schedule.pace(step) * group["share"]
        self.optimizer.step()
        self.optimizer.zero_grad()
        return loss / len(hits), sum(hits) / len(hits)

    def _read(self, index: int) -> tuple[Events, Tensor]:
        example = self._examples[index]
        return self._encoder.events(example.window), torch.tensor(example.targets)

    def _shuffled(self, member: int, epoch: int) -> list[int]:
        chance = random.Random(f"{self._recipe.schedule.seed + member} {epoch}")
        return chance.sample(range(len(self._examples)), len(self._examples))


def _thinned(events: Events, targets: Tensor) -> tuple[Events, Tensor]:
    """Drop most of those whom only the header names: each costs a pass and teaches little."""
    kept = (events.names.sum(1) > 1) | (torch.rand(len(events.genders)) < _ABSENT_KEPT)
    labelled = targets != UNLABELLED
    kept[-ALWAYS_ANSWERABLE:] = kept[targets[labelled]] = True
    renumbered = kept.cumsum(0)[targets * labelled] - 1
    return events.among(kept), torch.where(labelled, renumbered, targets)
