"""Make a speaker model from labelled data."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from novelvoice.book import Book
from novelvoice.devices import DeviceName, choose_device
from novelvoice.errors import NovelvoiceError
from novelvoice.progress import Progress, silent
from novelvoice.speakers.adapter import encoder_folder
from novelvoice.speakers.method import MethodName
from novelvoice.speakers.model_files import read_settings, write_settings
from novelvoice.speakers.paper.settings import ENCODERS, SMALL, WEIGHTS, PaperSettings, Without
from novelvoice.stages.corpora import read_corpora

if TYPE_CHECKING:
    from novelvoice.speakers.fitting import Course

RecipeName = Literal["adapter", "paper"]

_OPTIONS = {
    "--recipe adapter": {"encoder", "steps"},
    "--recipe paper": {"recipe", "encoder", "epochs", "without", "small", "dev"},
    "--method rules": {"dev"},
    "--method mlp": {"dev", "parser"},
}


@dataclass(frozen=True)
class _Data:
    books: list[Book]
    dev: list[Book]


def train(
    data: Sequence[Path | str],
    output: Path | str,
    *,
    method: MethodName = "spc",
    recipe: RecipeName = "adapter",
    dev: Sequence[Path | str] = (),
    encoder: str | None = None,
    steps: int | None = None,
    epochs: int | None = None,
    without: Without | None = None,
    small: bool = False,
    parser: Literal["patterns", "spacy"] | None = None,
    device: DeviceName = "auto",
    progress: Progress = silent,
) -> Path:
    """Train into the folder `output`. An interrupted run of SPC goes on where it stopped.

    An adapter with no `encoder` starts from the language's shipped one, and so do the rules.
    """
    paper = {"recipe": recipe == "paper", "epochs": epochs, "without": without, "small": small}
    options = paper | {"dev": dev, "encoder": encoder, "steps": steps, "parser": parser}
    _check(method, recipe, [name for name, value in options.items() if value])
    folder = Path(output)
    # The paper's model writes an encoder's files, and must not replace another's.
    foreign = (folder / "config.json").exists() and not (folder / WEIGHTS).exists()
    if folder.is_file() or (foreign and recipe == "paper"):
        raise NovelvoiceError(f"{folder} is in use for something else; give --output a new folder.")
    read = _read(data, dev)
    progress("Training", 0, 0)
    if method == "rules":
        _train_rules(read, folder, progress)
    elif method == "mlp":
        from novelvoice.speakers.mlp.fitting import train_mlp
        from novelvoice.speakers.mlp.method import MlpSettings

        settings = MlpSettings(language=read.books[0].language, parser=parser or "patterns")
        train_mlp(read.books, read.dev, settings, folder, progress)
    else:
        from novelvoice.speakers.fitting import fit
        from novelvoice.speakers.recipes import recipe_for

        if recipe == "paper":
            course = _paper_course(read, encoder, epochs, without, small, device)
        else:
            course = recipe_for(read.books, encoder, steps).course(read.books, device)
        fit(course, folder, lambda step, *_: progress("Training", step, course.steps))
    return folder


def _check(method: MethodName, recipe: RecipeName, given: list[str]) -> None:
    kind = f"--recipe {recipe}" if method == "spc" else f"--method {method}"
    if kind not in _OPTIONS:
        raise NovelvoiceError(f"{kind} has nothing to train; choose --method spc, rules or mlp.")
    for name in given:
        if name not in _OPTIONS[kind]:
            owners = " or ".join(owner for owner, names in _OPTIONS.items() if name in names)
            fix = "leave it out" if name == "recipe" else f"it is for {owners}"
            raise NovelvoiceError(f"{kind} takes no --{name}; {fix}.")


def _read(data: Sequence[Path | str], dev: Sequence[Path | str]) -> _Data:
    books = [corpus.book for corpus in read_corpora(data, "quotes")]
    held_out = [corpus.book for corpus in read_corpora(dev, "quotes")] if dev else []
    if held_out and held_out[0].language != books[0].language:
        raise NovelvoiceError("--dev is in another language than the data; give one language.")
    return _Data(books, held_out)


def _train_rules(data: _Data, folder: Path, progress: Progress) -> None:
    from novelvoice.speakers.rules.fitting import fit_points
    from novelvoice.speakers.rules.method import MADE_BY, SETTINGS, SHIPPED, Points

    language = data.books[0].language
    shipped = read_settings(SHIPPED / language / SETTINGS, Points, language, MADE_BY)
    write_settings(folder / SETTINGS, fit_points(data.books, data.dev, shipped, progress))


def _paper_course(
    data: _Data,
    encoder: str | None,
    epochs: int | None,
    without: Without | None,
    small: bool,
    device: DeviceName,
) -> "Course":
    from novelvoice.speakers.paper.course import PaperCourse

    language, chosen = data.books[0].language, choose_device(device)
    if chosen.type == "cpu" and not small:
        logging.getLogger("novelvoice").warning(
            "The paper's schedule takes days on a CPU; --small takes minutes."
        )
    name = encoder or ENCODERS[language]
    name = str(encoder_folder(name).resolve()) if Path(name).is_dir() else name
    budget = (SMALL if small else {}) | ({"epochs": epochs} if epochs else {})
    own = {"language": language, "encoder": name, "without": without}
    return PaperCourse(data.books, data.dev, PaperSettings.model_validate(own | budget), chosen)
