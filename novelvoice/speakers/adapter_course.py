"""What the trainings of both kinds of adapter share: how one starts, and how it is kept."""

from pathlib import Path

import torch

from novelvoice.speakers.adapter import SETTINGS, WEIGHTS
from novelvoice.speakers.encoder import Encoder
from novelvoice.speakers.fitting import read_tensors, save_tensors
from novelvoice.speakers.model_files import write_settings
from novelvoice.speakers.recipes import Recipe
from novelvoice.speakers.vocabulary import window_maker


class AdapterCourse:
    """A subclass chooses the weights and the examples, and learns."""

    weights: dict[str, torch.nn.Parameter]
    _checkpoint_steps: int

    def __init__(self, recipe: Recipe, device: torch.device) -> None:
        self._recipe, self.steps = recipe, recipe.schedule.steps
        torch.manual_seed(recipe.schedule.seed)
        self._maker = window_maker(recipe.settings)
        self._encoder = Encoder(recipe.settings, self._maker, device)

    def begin(self) -> None:
        """Start from another adapter, or afresh."""
        if self._recipe.start:
            for name, value in read_tensors(self._recipe.start).items():
                self.weights[name].data.copy_(value)

    def keep(self, done: int, folder: Path) -> bool:
        """Write the adapter every few steps, in half precision."""
        if due := done % self._checkpoint_steps == 0 or done == self.steps:
            save_tensors({n: w.data.half() for n, w in self.weights.items()}, folder / WEIGHTS)
            write_settings(folder / SETTINGS, self._recipe.settings)
        return due
