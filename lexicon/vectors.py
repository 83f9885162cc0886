"""Word vectors for expansion: from a file, trained on posts, or from a sentence encoder."""

import struct
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import NamedTemporaryFile

import numpy as np
from gensim.models import KeyedVectors, Word2Vec
from gensim.models.fasttext import load_facebook_vectors

from lexicon.messages import translated
from lexicon.normalise import words_of

ENCODERS = {
    "en": "sentence-transformers/all-MiniLM-L6-v2",
    "de": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
}
# Vector files list the most frequent words first, so this keeps the useful ones and bounds memory.
MOST_FILE_WORDS = 500_000
MOST_ENCODED_WORDS = 30_000
_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
_BATCH = 256


class VectorError(ValueError):
    """Vectors cannot be read or made. The message names the cause, for the user."""


def default_encoder(language: str) -> str:
    """The one for German knows some fifty languages."""
    return ENCODERS.get(language, ENCODERS["de"])


def read_vectors(path: Path) -> KeyedVectors:
    """Read word2vec's text or binary format, or fastText's `.vec` or `.bin`."""
    try:
        with path.open("rb") as file:
            if file.read(4) == _FASTTEXT_MAGIC:
                return load_facebook_vectors(str(path))
        is_binary = ".bin" in path.suffixes
        return KeyedVectors.load_word2vec_format(
            str(path), binary=is_binary, limit=MOST_FILE_WORDS, unicode_errors="replace"
        )
    except (
        ValueError,
        EOFError,
        OSError,
        MemoryError,
        AssertionError,
        NotImplementedError,
        struct.error,
    ) as error:
        raise VectorError(
            translated(
                "This is not a word2vec or fastText file. Name a binary file .bin, and a text "
                "file .vec or .txt."
            )
        ) from error


def train_vectors(texts: Iterable[str]) -> KeyedVectors:
    sentences = [words_of(text) for text in texts]
    # Small collections need many passes; large ones would take too long with them.
    epochs = min(max(10_000_000 // (1 + sum(map(len, sentences))), 3), 20)
    model = Word2Vec(vector_size=100, min_count=3, sg=1, epochs=epochs, workers=1, seed=0)
    model.build_vocab(sentences)
    if not len(model.wv):
        raise VectorError(translated("There are too few posts to train vectors on. Import more posts first."))
    model.train(sentences, total_examples=len(sentences), epochs=epochs)
    return model.wv


def encode_vectors(
    texts: Iterable[str],
    seeds: Iterable[str],
    encoder: str,
    store: Path | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> KeyedVectors:
    """Encode the seeds and the texts' words. The file `store` keeps the work for next time."""
    counts = Counter(word for text in texts for word in words_of(text) if len(word) > 2)
    common = (word for word, _ in counts.most_common(MOST_ENCODED_WORDS))
    # An encoder has no token for most emoji, so their neighbours would be whatever else it cannot read.
    words = sorted({*filter(words_of, seeds), *common}, key=lambda word: (len(word), word))
    if not words:
        raise VectorError(translated("There are no words to encode. Import posts first."))
    encoded: dict[str, np.ndarray] = {}
    if store and store.exists():
        with np.load(store) as saved:
            encoded = dict(zip(saved["words"].tolist(), saved["vectors"], strict=True))
    if missing := [word for word in words if word not in encoded]:
        encoded.update(zip(missing, _encode(missing, encoder, progress), strict=True))
    matrix = np.stack([encoded[word] for word in words])
    if store and missing:
        with NamedTemporaryFile(dir=store.parent, delete=False) as file:
            np.savez(file, words=words, vectors=matrix)
        Path(file.name).replace(store)
    vectors = KeyedVectors(matrix.shape[1])
    # Without their common mean, similarities spread out as word2vec's do.
    vectors.add_vectors(words, matrix - matrix.mean(axis=0))
    return vectors


def _encode(words: list[str], encoder: str, progress: Callable[[int, int], None] | None) -> np.ndarray:
    import torch  # Only this source needs it.
    from transformers import AutoModel, AutoTokenizer

    try:
        tokenizer = AutoTokenizer.from_pretrained(encoder)
        model = AutoModel.from_pretrained(encoder, use_safetensors=True)
    except (OSError, ValueError) as error:
        raise VectorError(
            translated("The encoder {name} could not be downloaded or opened.", name=encoder)
        ) from error
    batches = []
    for start in range(0, len(words), _BATCH):
        batch = tokenizer(words[start : start + _BATCH], padding=True, truncation=True, return_tensors="pt")
        with torch.inference_mode():
            mask = batch["attention_mask"].unsqueeze(-1)
            batches.append(((model(**batch).last_hidden_state * mask).sum(1) / mask.sum(1)).numpy())
        if progress:
            progress(start, len(words))
    return np.concatenate(batches)
