"""What to train, and for how long."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from transformers import AutoConfig

from novelvoice.book import Book, Language
from novelvoice.devices import DeviceName, choose_device
from novelvoice.languages.prompts import PROMPTING
from novelvoice.speakers.adapter import (
    Adapter,
    AdapterSettings,
    TrackerSettings,
    encoder_folder,
    open_adapter,
)
from novelvoice.speakers.fitting import Course

_LONGEST_WINDOW = 1024
_QUOTES_PER_STEP = 20
_STEPS = (10, 1000)
_TUNING = 0.2
"""The share of the full rate at which a shipped adapter is tuned."""
_TRACKER_LAYERS = (4, 7, 10)
"""Of every twelve. Leaving out the top two saves a sixth of the time."""
_TRACKER_REPEATS = 7


@dataclass(frozen=True)
class Schedule:
    """How long and how fast to learn."""

    steps: int
    windows_per_step: int = 2
    rate: float = 5e-4
    warm_up: int = 20
    seed: int = 1

    def pace(self, step: int) -> float:
        """Return the share of the full rate: it rises in the warm-up, then falls to nothing."""
        return min((step + 1) / self.warm_up, 1.0) * (1 - step / self.steps)


_TRACKER_SCHEDULE = Schedule(0, windows_per_step=4, rate=4e-3, warm_up=30)


@dataclass(frozen=True)
class Recipe:
    """An adapter's shape, its schedule, and the adapter that it starts from, if any."""

    settings: AdapterSettings
    schedule: Schedule
    start: Adapter | None = None

    def course(self, books: Sequence[Book], device: DeviceName) -> Course:
        """Set up the training on the quotes that have speakers."""
        if self.settings.trackers:
            from novelvoice.speakers.tracker_training import TrackerCourse

            return TrackerCourse(books, self, choose_device(device))
        # Only this one needs peft.
        from novelvoice.speakers.training import LoraCourse

        return LoraCourse(books, self, choose_device(device))


def schedule_for(settings: AdapterSettings, steps: int) -> Schedule:
    """Return the schedule of an adapter that starts afresh."""
    usual = _TRACKER_SCHEDULE if settings.trackers else Schedule(steps)
    return replace(usual, steps=steps, warm_up=min(usual.warm_up, 1 + steps // 10))


def recipe_for(books: Sequence[Book], encoder: str | None, steps: int | None) -> Recipe:
    """Choose a recipe that suits the amount of data, and the encoder if one is named."""
    labelled = sum(quote.speaker is not None for book in books for quote in book.quotes())
    usual = min(max(labelled // _QUOTES_PER_STEP, _STEPS[0]), _STEPS[1])
    if encoder is None:
        shipped = open_adapter(None, books[0].language)
        schedule = schedule_for(shipped.settings, steps or usual)
        return Recipe(shipped.settings, replace(schedule, rate=schedule.rate * _TUNING), shipped)
    settings = _fresh_settings(books[0].language, encoder)
    repeats = _TRACKER_REPEATS if settings.trackers else 1
    return Recipe(settings, schedule_for(settings, steps or usual * repeats))


def _fresh_settings(language: Language, encoder: str) -> AdapterSettings:
    folder = encoder_folder(encoder)
    config = AutoConfig.from_pretrained(folder)
    depth, tracked = config.num_hidden_layers, PROMPTING[language].cues is not None
    layers = tuple(math.ceil(layer * depth / 12) for layer in _TRACKER_LAYERS)
    return AdapterSettings(
        language=language,
        encoder=str(folder.resolve()) if Path(encoder).is_dir() else encoder,
        # RoBERTa counts two positions that no token can have.
        window=min(_LONGEST_WINDOW, config.max_position_embeddings // 8 * 8),
        trackers=TrackerSettings(layers=layers) if tracked else None,
        first_layer=None if tracked else depth // 4,
    )
