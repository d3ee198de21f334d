"""Classify: the masked language model that scores a window's symbols at each mask."""

from collections.abc import Sequence
from typing import Any

import torch
from safetensors.torch import load_file
from torch.nn.functional import layer_norm
from torch.nn.utils.rnn import pad_sequence
from transformers import MODEL_FOR_MASKED_LM_MAPPING, AutoConfig
from transformers.utils import logging

from novelvoice.devices import fast_dtype
from novelvoice.errors import NovelvoiceError
from novelvoice.speakers import attention
from novelvoice.speakers.adapter import (
    ENCODER_WEIGHTS,
    MADE_BY,
    WEIGHTS,
    Adapter,
    AdapterSettings,
    encoder_folder,
)
from novelvoice.speakers.events import EventReader, Events
from novelvoice.speakers.fitting import read_tensors
from novelvoice.speakers.model_files import unreadable
from novelvoice.speakers.tracker import Tracker
from novelvoice.speakers.windows import Window, WindowMaker


class Encoder:
    """A pretrained model, with trackers where the language needs them."""

    def __init__(self, settings: AdapterSettings, maker: WindowMaker, device: torch.device) -> None:
        logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        self.device, self.dtype = device, fast_dtype(device)
        folder = encoder_folder(settings.encoder)
        config = AutoConfig.from_pretrained(folder)
        if type(config) not in MODEL_FOR_MASKED_LM_MAPPING:
            raise NovelvoiceError(
                f"{settings.encoder} is not a masked language model; name one such as BERT."
            )
        self._layers = settings.trackers.layers if settings.trackers else ()
        if max(self._layers, default=0) > config.num_hidden_layers:
            raise NovelvoiceError(
                f"{settings.encoder} has fewer layers than the adapter reads; train it again."
            )
        config.num_hidden_layers = max(self._layers, default=config.num_hidden_layers)
        # Batches gain nothing on a CPU, so our attention there takes no padding.
        self._unpadded = device.type == "cpu" and config.model_type in attention.MODEL_TYPES
        architecture: Any = MODEL_FOR_MASKED_LM_MAPPING[type(config)]
        self.model = architecture.from_pretrained(
            None,
            config=config,
            # A mapped file would stay in memory beside the merged and halved weights.
            state_dict=load_file(folder / ENCODER_WEIGHTS, backend="pread"),
            dtype=torch.float32,
            attn_implementation=attention.NAME if self._unpadded else None,
        )
        self._reader = EventReader(maker.prompting, maker.encode) if settings.trackers else None
        count = settings.trackers.count if settings.trackers else 0
        # They are too small to gain from a GPU, so they stay on the CPU.
        self.trackers = torch.nn.ModuleList(Tracker(config.hidden_size) for _ in range(count))
        self.trackers.eval()

    def load(self, adapter: Adapter) -> None:
        """Take an adapter's weights."""
        tensors = read_tensors(adapter)
        try:
            if self.trackers:
                self.trackers.load_state_dict(tensors)
            else:
                self._merge(tensors, adapter.settings.alpha / adapter.settings.rank)
        except RuntimeError:
            raise unreadable(adapter.folder / WEIGHTS, MADE_BY) from None
        self.model.requires_grad_(False)
        self.place()

    def _merge(self, tensors: dict[str, torch.Tensor], scale: float) -> None:
        """Add low-rank updates into the weights, so that they cost nothing in use."""
        for name, layer in self.model.named_modules():
            if (down := tensors.get(f"{name}.lora_A.weight")) is not None:
                up = tensors[f"{name}.lora_B.weight"]
                layer.weight.data = layer.weight.data.addmm(up, down, alpha=scale).to(self.dtype)

    def place(self) -> None:
        """Move to the device. Norms, embeddings and weights in training keep full precision."""
        for layer in self.model.base_model.modules():
            if isinstance(layer, torch.nn.Linear) and not layer.weight.requires_grad:
                layer.to(self.dtype)
        self.model.to(self.device)

    def scores(self, windows: Sequence[Window]) -> list[torch.Tensor]:
        """Return (masks, candidates) logits for each window."""
        if self._unpadded and len(windows) > 1:
            return [self.scores([window])[0] for window in windows]
        if not self.trackers:
            return self._name_scores(windows)
        return [
            torch.stack([tracker(events)[-1].log_softmax(-1) for tracker in self.trackers]).mean(0)
            for events in self._events(windows)
        ]

    def events(self, window: Window) -> Events:
        """Read a window as the trackers take it."""
        return self._events([window])[0]

    def _events(self, windows: Sequence[Window]) -> list[Events]:
        assert self._reader is not None
        every = self._run(self.model.base_model, windows, output_hidden_states=True).hidden_states
        chosen = torch.stack([every[layer] for layer in self._layers]).float()
        states = layer_norm(chosen, chosen.shape[-1:]).mean(0).cpu()
        return [self._reader.read(w, row) for w, row in zip(windows, states, strict=True)]

    def _run(self, model: torch.nn.Module, windows: Sequence[Window], **options: bool) -> Any:
        rows = [torch.tensor(window.tokens, device=self.device) for window in windows]
        present = pad_sequence([torch.ones_like(row) for row in rows], True)
        with torch.autocast(self.device.type, self.dtype, enabled=self.dtype != torch.float32):
            return model(input_ids=pad_sequence(rows, True), attention_mask=present, **options)

    def _name_scores(self, windows: Sequence[Window]) -> list[torch.Tensor]:
        """Let the pretrained head say how well each symbol fills each mask."""
        in_row = [row for row, window in enumerate(windows) for _ in window.masks]
        in_column = [mask for window in windows for mask in window.masks]

        # The head is as wide as the vocabulary, so it is shown the masks alone.
        def keep_masks(module: torch.nn.Module, arguments: Any, output: Any) -> None:
            output["last_hidden_state"] = output["last_hidden_state"][in_row, in_column][None]

        with self.model.base_model.register_forward_hook(keep_masks):
            logits = self._run(self.model, windows).logits[0]
        by_window = logits.split([len(window.masks) for window in windows])
        return [
            scores[:, list(window.symbols)].float()
            for scores, window in zip(by_window, windows, strict=True)
        ]
