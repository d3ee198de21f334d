PYTHON ?= python3
VENV ?= .venv
HEAVY_VENV ?= .venv-coqui
BIN := $(VENV)/bin
KOKORO_VOICES := build/package/voices

# PyPI's torch for Linux brings gigabytes of CUDA libraries, of no use without an NVIDIA card.
CPU_ONLY := $(shell [ "$$(uname)" = Linux ] && ! nvidia-smi -L >/dev/null 2>&1 && echo yes)
CPU_TORCH := torch==2.13.0+cpu
SUDO := $(shell [ "$$(id -u)" = 0 ] || echo sudo)

.PHONY: install demo lint test test-all system-packages

install: $(VENV)/installed

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
ifeq ($(CPU_ONLY),yes)
	$(BIN)/pip install --quiet --no-deps '$(CPU_TORCH)' 2>/dev/null || \
		$(BIN)/pip install --no-deps '$(CPU_TORCH)' --index-url https://download.pytorch.org/whl/cpu
endif
	$(BIN)/pip install --quiet --editable '.[dev,llm,ltp]'
	$(BIN)/python -m compileall -q novelvoice
	touch $@

demo: install
	$(BIN)/novelvoice make examples/the-last-ferry.txt

# Ruff's cache misses a new file that changes how another file's imports are sorted.
lint: install
	$(BIN)/ruff check --no-cache .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

test: lint
	$(BIN)/pytest

# Coqui needs a torchaudio that matches torch, so the heavy tests get an environment of their own.
$(HEAVY_VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(HEAVY_VENV)
	$(HEAVY_VENV)/bin/pip install --quiet --editable '.[coqui,dev,llm,ray]' torch==2.14.1 fastapi uvicorn
	touch $@

# Not every mirror of the hub has Kokoro's voices. Its makers' npm package does.
$(KOKORO_VOICES): | system-packages
	mkdir -p build && cd build && tar xzf "$$(npm pack --silent kokoro-js@1.2.1)" package/voices

system-packages:
	(for program in espeak-ng ffprobe chromium epubcheck npm; do command -v $$program || exit; done) || \
		{ $(SUDO) apt-get update && $(SUDO) apt-get install -y espeak-ng ffmpeg chromium epubcheck \
			fonts-noto-cjk $$(command -v npm >/dev/null || echo npm); }

test-all: test system-packages $(HEAVY_VENV)/installed $(KOKORO_VOICES)
	NOVELVOICE_KOKORO_VOICES='$(abspath $(KOKORO_VOICES))' $(HEAVY_VENV)/bin/pytest -m heavy
