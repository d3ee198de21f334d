"""Fit an adapter's confidence to data that it was not trained on, and store the fit in it."""

import argparse
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from novelvoice.speakers.adapter import SETTINGS, WEIGHTS, AdapterSettings
from novelvoice.speakers.calibration import UNCHANGED, fit_calibration
from novelvoice.speakers.model_files import write_settings
from novelvoice.stages.evaluate import outcomes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("adapter", type=Path)
    parser.add_argument("data", type=Path, nargs="+")
    options = parser.parse_args()
    settings = AdapterSettings.model_validate_json((options.adapter / SETTINGS).read_bytes())
    with TemporaryDirectory() as raw:
        shutil.copy(options.adapter / WEIGHTS, raw)
        write_settings(Path(raw, SETTINGS), settings.model_copy(update={"calibration": UNCHANGED}))
        guessed = [(o.confidence, o.right) for o in outcomes(options.data, model=raw) if o.guess]
    calibration = fit_calibration(guessed)
    fitted = settings.model_copy(update={"calibration": calibration})
    write_settings(options.adapter / SETTINGS, fitted)
    print(f"slope and shift {calibration}, from {len(guessed)} quotes")


if __name__ == "__main__":
    main()
