"""The training loop, which goes on from its checkpoint. A recipe supplies the course."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file

from novelvoice.errors import NovelvoiceError
from novelvoice.speakers.adapter import MADE_BY, WEIGHTS, Adapter
from novelvoice.speakers.model_files import unreadable

Report = Callable[[int, float, float], None]
"""Takes the steps done, and the last one's loss and accuracy."""

_CHECKPOINT = "checkpoint.safetensors"


class Course(Protocol):
    """What is learned, and how."""

    run: str
    """A hash of the recipe and the data. A checkpoint serves only its own run."""
    steps: int
    weights: dict[str, torch.nn.Parameter]
    optimizer: torch.optim.Optimizer

    def begin(self) -> None:
        """Set the weights up for the first step."""

    def learn(self, step: int) -> tuple[float, float]:
        """Take one step, and return its loss and accuracy."""

    def keep(self, done: int, folder: Path) -> bool:
        """Write the model if it is time to, and say whether a checkpoint is due."""


def fit(course: Course, folder: Path, report: Report) -> None:
    """Run a course into `folder`, from its checkpoint if it has one."""
    folder.mkdir(parents=True, exist_ok=True)
    first = _resume(folder, course)
    if first == 0:
        course.begin()
    for step in range(first, course.steps):
        outcome = course.learn(step)
        if course.keep(step + 1, folder):
            _save_checkpoint(folder, course)
        report(step + 1, *outcome)


def save_tensors(tensors: dict[str, torch.Tensor], path: Path, run: str | None = None) -> None:
    """Write a safetensors file whole or not at all."""
    partial = path.with_suffix(".partial")
    save_file(tensors, partial, {"run": run} if run else None)
    partial.replace(path)


def read_tensors(adapter: Adapter) -> dict[str, torch.Tensor]:
    """Return an adapter's weights, in full precision."""
    try:
        return {name: t.float() for name, t in load_file(adapter.folder / WEIGHTS).items()}
    except SafetensorError:
        raise unreadable(adapter.folder / WEIGHTS, MADE_BY) from None


def _save_checkpoint(folder: Path, course: Course) -> None:
    tensors = {
        f"{name}/{key}": value
        for name, weight in course.weights.items()
        for key, value in {"weight": weight.data, **course.optimizer.state[weight]}.items()
    }
    save_tensors(tensors, folder / _CHECKPOINT, course.run)


def _resume(folder: Path, course: Course) -> int:
    """Load the checkpoint, and return how many steps it had taken."""
    if not (folder / _CHECKPOINT).exists():
        return 0
    with safe_open(folder / _CHECKPOINT, "pt") as checkpoint:
        if (checkpoint.metadata() or {}).get("run") != course.run:
            raise NovelvoiceError(
                f"{folder} holds a run with other data or settings; repeat those, or name a new "
                "folder."
            )
    for label, value in load_file(folder / _CHECKPOINT).items():
        name, key = label.split("/")
        weight = course.weights[name]
        if key == "weight":
            weight.data.copy_(value)
        else:
            course.optimizer.state[weight][key] = value.to(weight.device, copy=True)
    return max(int(state.get("step", 0)) for state in course.optimizer.state.values())
