"""An adapter's folder: its weights, and the settings that they were trained under."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, model_validator

from novelvoice.book import Language
from novelvoice.hub import fetch
from novelvoice.languages.prompts import PROMPTING
from novelvoice.speakers.calibration import UNCHANGED, Calibration
from novelvoice.speakers.model_files import ModelSettings, read_settings, unreadable

WEIGHTS = "adapter.safetensors"
SETTINGS = "adapter.json"
MADE_BY = "--recipe adapter"
ENCODER_WEIGHTS = "model.safetensors"
ENCODER_FILES = ("config.json", "tokenizer.json", ENCODER_WEIGHTS)
SHIPPED = Path(__file__).parent / "adapters"


class TrackerSettings(BaseModel):
    """The heads of an adapter that leaves its encoder as it is."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    layers: tuple[PositiveInt, ...] = Field(min_length=1)
    """They read the mean of these layers' states. No higher layer is run."""
    count: PositiveInt = 1


class AdapterSettings(ModelSettings):
    """All that is needed to put an adapter's weights to work."""

    encoder: str
    window: int
    trackers: TrackerSettings | None = None
    first_layer: int | None = None
    """Without trackers, this layer and those above it get low-rank updates."""
    rank: int = 16
    alpha: int = 32
    calibration: Calibration = UNCHANGED

    @model_validator(mode="after")
    def _has_its_languages_head(self) -> "AdapterSettings":
        if (self.trackers is None) != (PROMPTING[self.language].cues is None):
            raise ValueError("the language takes another kind of head")
        return self


@dataclass(frozen=True)
class Adapter:
    """A trained adapter on disk."""

    folder: Path
    settings: AdapterSettings

    def fingerprint(self) -> str:
        """Return a hash that changes whenever the model's scores would."""
        weights = (self.folder / WEIGHTS).read_bytes()
        shape = self.settings.model_dump_json(exclude={"calibration"}, exclude_none=True).encode()
        return hashlib.sha256(weights + shape).hexdigest()


def open_adapter(model: str | None, language: Language) -> Adapter:
    """Open a folder or a hub repository; without either, the language's shipped adapter."""
    if model is None:
        folder = SHIPPED / language
    elif Path(model).is_dir() or model.count("/") != 1 or model.startswith((".", "/")):
        folder = Path(model)
    else:
        folder = fetch(model, [SETTINGS, WEIGHTS])
    settings = read_settings(folder / SETTINGS, AdapterSettings, language, MADE_BY)
    if not (folder / WEIGHTS).is_file():
        raise unreadable(folder / WEIGHTS, MADE_BY)
    return Adapter(folder, settings)


def encoder_folder(name: str) -> Path:
    """Return the folder of a pretrained encoder, downloading it if need be."""
    if Path(name).is_dir():
        return Path(name)
    return fetch(name, ENCODER_FILES, optional=["tokenizer_config.json", "special_tokens_map.json"])
