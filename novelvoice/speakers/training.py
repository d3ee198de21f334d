"""Fit low-rank updates to an encoder, whose own head then names the speakers."""

import hashlib
from collections.abc import Sequence

import torch
from peft import LoraConfig, inject_adapter_in_model
from torch.nn.functional import cross_entropy

from novelvoice.book import Book
from novelvoice.speakers.adapter import AdapterSettings
from novelvoice.speakers.adapter_course import AdapterCourse
from novelvoice.speakers.encoder import Encoder
from novelvoice.speakers.examples import UNLABELLED, draw_examples
from novelvoice.speakers.recipes import Recipe


class LoraCourse(AdapterCourse):
    """Trains low-rank updates, on windows of many quotes."""

    _checkpoint_steps = 10

    def __init__(self, books: Sequence[Book], recipe: Recipe, device: torch.device) -> None:
        super().__init__(recipe, device)
        schedule = recipe.schedule
        self.weights = _make_trainable(self._encoder, recipe.settings)
        size = schedule.windows_per_step
        examples = draw_examples(books, self._maker, schedule.steps * size, schedule.seed)
        self._batches = [examples[start : start + size] for start in range(0, len(examples), size)]
        self.optimizer: torch.optim.Optimizer = torch.optim.AdamW(
            self.weights.values(), betas=(0.9, 0.98), fused=True
        )
        self.run = hashlib.sha256(repr((recipe, examples)).encode()).hexdigest()

    def learn(self, step: int) -> tuple[float, float]:
        """Learn from one batch of windows."""
        schedule, batch = self._recipe.schedule, self._batches[step]
        labelled = max(1, sum(t != UNLABELLED for example in batch for t in example.targets))
        loss = right = 0.0
        for example in batch:
            (logits,) = self._encoder.scores([example.window])
            targets = torch.tensor(example.targets, device=logits.device)
            share = cross_entropy(logits, targets, reduction="sum") / labelled
            torch.autograd.backward(share)
            loss += share.item()
            right += (logits.argmax(-1) == targets).sum().item()
        torch.nn.utils.clip_grad_norm_(self.weights.values(), 1.0)
        self.optimizer.param_groups[0]["lr"] = schedule.rate * schedule.pace(step)
        self.optimizer.step()
        self.optimizer.zero_grad()
        return loss, right / labelled


def _make_trainable(encoder: Encoder, settings: AdapterSettings) -> dict[str, torch.nn.Parameter]:
    """Freeze the encoder, give its upper layers low-rank updates, and return what will learn."""
    first = settings.first_layer or 0
    targets = [
        name
        for name, layer in encoder.model.named_modules()
        if isinstance(layer, torch.nn.Linear)
        and any(part.isdigit() and int(part) >= first for part in name.split("."))
    ]
    config = LoraConfig(r=settings.rank, lora_alpha=settings.alpha, target_modules=targets)
    inject_adapter_in_model(config, encoder.model)
    encoder.place()
    encoder.model.train()
    # peft names each update after its adapter, of which there is only one.
    named = encoder.model.named_parameters()
    return {name.replace(".default", ""): w for name, w in named if w.requires_grad}
