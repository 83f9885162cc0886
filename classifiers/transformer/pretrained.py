"""Loads Hugging Face models and tokenizers from a folder, and picks the device and precision for them."""

import json
from pathlib import Path
from typing import Any

import torch
import transformers
from transformers import AutoConfig, AutoTokenizer, BertConfig, BertTokenizer

from classifiers.values import ModelError
from lexicon.messages import translated


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def has_fast_bfloat16(device: torch.device) -> bool:
    """Without hardware support, bfloat16 is emulated and much slower than float32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.cpu._is_avx512_bf16_supported()


def load_model(auto_class: Any, folder: Path, **settings: Any) -> Any:
    """`settings` override the model's configuration. Code that comes with a model is never run."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        config = (BertConfig if _is_untyped(folder) else AutoConfig).from_pretrained(
            folder, trust_remote_code=False, **settings
        )
        return auto_class.from_pretrained(
            folder,
            config=config,
            dtype=torch.float32,
            use_safetensors=True,
            trust_remote_code=False,
            ignore_mismatched_sizes=True,
        )
    except (OSError, ValueError) as error:
        raise ModelError(
            translated(
                "The model in {folder} cannot be loaded: {cause}",
                folder=folder,
                cause=str(error).splitlines()[0],
            )
        ) from error


def load_tokenizer(folder: Path) -> Any:
    try:
        tokenizer_class = BertTokenizer if _is_untyped(folder) else AutoTokenizer
        return tokenizer_class.from_pretrained(folder, trust_remote_code=False)
    except (OSError, ValueError) as error:
        raise ModelError(
            translated(
                "The tokenizer in {folder} cannot be loaded: {cause}",
                folder=folder,
                cause=str(error).splitlines()[0],
            )
        ) from error


def padded(rows: list[list[int]], pad_id: int, device: torch.device) -> dict[str, torch.Tensor]:
    """Token ids as the keyword arguments of a Hugging Face model."""
    width = max(map(len, rows))
    ids = [row + [pad_id] * (width - len(row)) for row in rows]
    mask = [[1] * len(row) + [0] * (width - len(row)) for row in rows]
    return {
        "input_ids": torch.tensor(ids, device=device),
        "attention_mask": torch.tensor(mask, device=device),
    }


def _is_untyped(folder: Path) -> bool:
    """Early BERT models, such as gbert-base, do not state the model type that the Auto classes go by."""
    return "model_type" not in json.loads((folder / "config.json").read_bytes())
