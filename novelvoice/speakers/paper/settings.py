"""The paper's configuration. The defaults are its own."""

from typing import Literal

from novelvoice.book import Language
from novelvoice.speakers.calibration import UNCHANGED, Calibration
from novelvoice.speakers.model_files import ModelSettings

SETTINGS = "paper.json"
WEIGHTS = "paper.safetensors"
MADE_BY = "--recipe paper"

SYMBOLS = 50
MARGIN = 1.0
AUXILIARY_WEIGHT = 0.3
MASK_CHANCE = 0.5
DECAY = 0.98

PROMPTS: dict[Language, tuple[str, str]] = {
    "zh": ("（", "说了这句话）"),
    "en": (" (", " said these words)"),
}
PRONOUNS: dict[Language, str] = {"zh": "他她某", "en": "he she someone"}
ENCODERS: dict[Language, str] = {
    "zh": "google-bert/bert-base-chinese",
    "en": "google-bert/bert-base-cased",
}

SMALL = {
    "layers": 6,
    "tokens": 80,
    "brief": 5,
    "epochs": 3,
    "batch": 8,
    "symbol_rate": 2e-3,
    "thrifty": True,
}
"""A budget of minutes on one CPU core, where the paper's takes days."""

Without = Literal["mmc", "auxiliary", "prompt"]
"""Each leaves out what the one before it does too."""


class PaperSettings(ModelSettings):
    """How a model reads, how it was trained, and how well that went."""

    encoder: str
    without: Without | None = None
    tokens: int = 512
    layers: int | None = None
    """Keep only the encoder's lowest layers."""
    brief: int | None = None
    """Cut quotes and distant sentences to this many tokens and their names, to reach further."""
    epochs: int = 50
    rate: float = 2e-5
    symbol_rate: float | None = None
    """A rate of their own for the new tokens."""
    thrifty: bool = False
    """Leave out dropout, fix the words' embeddings, and start the symbols near the pronouns."""
    batch: int = 16
    seed: int = 1

    best_epoch: int = 0
    dev_accuracy: float | None = None
    calibration: Calibration = UNCHANGED

    @property
    def prompted(self) -> bool:
        """Whether a prompt follows the quote."""
        return self.without != "prompt"

    @property
    def neighbours(self) -> bool:
        """NUSC: whether the quotes before and after it are asked about too."""
        return self.without in (None, "mmc")

    @property
    def masks_mentions(self) -> bool:
        """MMC: whether training hides names beside the quote, and asks for them."""
        return self.without is None
