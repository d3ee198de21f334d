"""Read the files of a folder that `train` made."""

from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from novelvoice.book import Language
from novelvoice.errors import NovelvoiceError


class ModelSettings(BaseModel):
    """What every model's settings hold."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    language: Language


Settings = TypeVar("Settings", bound=ModelSettings)


def read_settings(path: Path, kind: type[Settings], language: Language, made_by: str) -> Settings:
    """Read a model's settings. `made_by` is the options of `train` that make such a model."""
    try:
        settings = kind.model_validate_json(path.read_bytes())
    except (OSError, ValidationError):
        raise unreadable(path, made_by) from None
    if settings.language != language:
        raise NovelvoiceError(
            f"The model in {path.parent} is for '{settings.language}' and the book is in "
            f"'{language}'; choose another."
        )
    return settings


def unreadable(path: Path, made_by: str) -> NovelvoiceError:
    """Say that one of a model's files is missing or damaged."""
    return NovelvoiceError(
        f"{path.parent} holds no readable {path.name}; give --model a folder that "
        f"`novelvoice train {made_by}` made in this version."
    )


def write_settings(path: Path, settings: ModelSettings) -> None:
    """Write a model's settings whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    partial.write_text(
        settings.model_dump_json(indent=2, exclude_none=True) + "\n", encoding="utf-8"
    )
    partial.replace(path)
