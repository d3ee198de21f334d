"""Classify: the pretrained MLM transform, with a new decoder that has an output for each symbol."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import MODEL_FOR_MASKED_LM_MAPPING, AutoConfig, AutoTokenizer
from transformers.utils import logging

from novelvoice.devices import fast_dtype
from novelvoice.errors import NovelvoiceError
from novelvoice.speakers.adapter import ENCODER_WEIGHTS, encoder_folder
from novelvoice.speakers.paper.contexts import Context, ContextMaker
from novelvoice.speakers.paper.settings import (
    AUXILIARY_WEIGHT,
    MARGIN,
    PRONOUNS,
    SYMBOLS,
    WEIGHTS,
    PaperSettings,
)

_SCORER_WIDTH = 100


class PaperModel(nn.Module):
    """A fresh model on the settings' encoder, or the trained one in `folder`."""

    def __init__(self, settings: PaperSettings, folder: Path | None = None) -> None:
        super().__init__()
        logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        source = folder or encoder_folder(settings.encoder)
        self.tokenizer = AutoTokenizer.from_pretrained(source)
        self.maker = ContextMaker(self.tokenizer, settings)
        self.encoder = _encoder(source, settings, pretrained=folder is None)
        width = self.encoder.config.hidden_size
        words = self.encoder.get_input_embeddings().requires_grad_(not settings.thrifty)
        self.symbols = nn.Parameter(torch.randn(SYMBOLS, width) * words.weight.data.std())
        if settings.thrifty:
            # A short run has no time to find out that the symbols are people.
            pronouns = self.tokenizer.encode(PRONOUNS[settings.language], add_special_tokens=False)
            self.symbols.data += words.weight.data[pronouns].mean(0)
        self.encoder.set_output_embeddings(nn.Linear(width, SYMBOLS))
        layers = nn.Linear(3 * width, _SCORER_WIDTH), nn.Tanh(), nn.Linear(_SCORER_WIDTH, 1)
        self.scorer = None if settings.prompted else nn.Sequential(*layers)
        if folder:
            weights = load_file(folder / WEIGHTS)
            for name, weight in self.named_parameters():
                weight.data.copy_(weights[name])

    def forward(self, contexts: Sequence[Context]) -> list[Tensor]:
        """Return (questions, candidates) scores: the quote, its neighbours, the hidden names."""
        device = self.encoder.device
        rows = [torch.tensor(context.tokens, device=device) for context in contexts]
        inputs = {
            "inputs_embeds": self.embed(pad_sequence(rows, batch_first=True)),
            "attention_mask": pad_sequence([torch.ones_like(row) for row in rows], True),
        }
        # Half precision without bfloat16's range would need a loss scaler.
        with torch.autocast(device.type, torch.bfloat16, fast_dtype(device) == torch.bfloat16):
            if self.scorer is not None:
                states = self.encoder.base_model(**inputs).last_hidden_state
                pooled = map(pooled_states, contexts, states)
                return [self.scorer(candidates).T.float() for candidates in pooled]
            logits = self.encoder(**inputs).logits
        return [
            row[_masks(context), : len(context.candidates)].float()
            for context, row in zip(contexts, logits, strict=True)
        ]

    def embed(self, tokens: Tensor) -> Tensor:
        """Look words up in the encoder's table, and symbols in ours."""
        number = tokens - len(self.tokenizer)
        words = self.encoder.get_input_embeddings()(tokens * (number < 0))
        return torch.where((number < 0)[..., None], words, self.symbols[number.clamp(min=0)])


def pooled_states(context: Context, states: Tensor) -> Tensor:
    """Without a prompt: (candidates, 3 × hidden), of the quote, a mention, and the text between."""
    start, stop = context.utterance
    rows = []
    for number in range(len(context.candidates)):
        at = min(
            (symbol.position for symbol in context.symbols if symbol.number == number),
            key=lambda position: max(start - position, position - stop + 1),
        )
        between = states[at + 1 : start] if at < start else states[stop:at]
        gap = between.amax(0) if len(between) else torch.zeros_like(states[at])
        rows.append(torch.cat([states[start:stop].amax(0), states[at], gap]))
    return torch.stack(rows)


def ranking_loss(scores: Tensor, right: int) -> Tensor:
    """The margin ranking loss of one question, averaged over the wrong candidates."""
    wrong = torch.cat([scores[:right], scores[right + 1 :]])
    return (MARGIN - scores[right] + wrong).clamp(min=0).sum() / max(len(wrong), 1)


def context_loss(
    context: Context, scores: Tensor, speaker: int, neighbours: Sequence[int | None]
) -> Tensor:
    """Add NUSC and MMC to the quote's own loss. A neighbour with no answer teaches nothing."""
    loss = ranking_loss(scores[0], speaker)
    first_hidden = 1 + len(context.neighbours)
    for rows, answers in (
        (scores[1:first_hidden], neighbours),
        (scores[first_hidden:], [symbol.number for symbol in context.hidden]),
    ):
        losses = [ranking_loss(r, a) for r, a in zip(rows, answers, strict=True) if a is not None]
        if losses:
            loss = loss + AUXILIARY_WEIGHT * torch.stack(losses).mean()
    return loss


def _masks(context: Context) -> list[Any]:
    neighbours = (mask for mask, _ in context.neighbours)
    return [context.mask, *neighbours, *(symbol.position for symbol in context.hidden)]


def _encoder(source: Path, settings: PaperSettings, pretrained: bool) -> Any:
    config = AutoConfig.from_pretrained(source)
    if type(config) not in MODEL_FOR_MASKED_LM_MAPPING:
        raise NovelvoiceError(
            f"{settings.encoder} is not a masked language model; name one such as BERT."
        )
    if settings.tokens > config.max_position_embeddings:
        raise NovelvoiceError(
            f"{settings.encoder} reads only {config.max_position_embeddings} tokens; name an "
            f"encoder that reads {settings.tokens}."
        )
    config.num_hidden_layers = min(config.num_hidden_layers, settings.layers or 1000)
    architecture: Any = MODEL_FOR_MASKED_LM_MAPPING[type(config)]
    if not pretrained:
        return architecture(config)
    weights = load_file(source / ENCODER_WEIGHTS)
    return architecture.from_pretrained(
        None, config=config, state_dict=weights, dtype=torch.float32
    )
