"""A BERT small enough to train in a second, with random weights, and texts that it can learn."""

import itertools
import string

from classifiers.values import Example
from tests.toy_posts import INSULTS, WORDS

RUDE = ["idiot", "moron", "scum"]
KIND = ["friend", "teacher", "neighbour"]
FRAMES = ["you are a {}", "what a {}", "{} , that is what you are", "hello {} !", "he is a {} today", "my {}"]
EXAMPLES = [
    Example(frame.format(word), word in RUDE, "insult" if word in RUDE else None)
    for frame, word in itertools.product(FRAMES, RUDE + KIND)
]


def build_tiny_bert(folder, labels=None, **settings):
    """With `labels` it is a sequence classifier, without them a bare encoder."""
    import torch
    import transformers

    letters = string.ascii_lowercase + string.digits
    words = sorted(
        {word for example in EXAMPLES for word in example.text.split()}
        | {*letters, *"@#.,?", *INSULTS, *WORDS}
    )
    vocabulary = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        *words,
        *(f"##{letter}" for letter in letters),
    ]
    if labels:
        settings["id2label"] = dict(enumerate(labels))
    config = transformers.BertConfig(
        vocab_size=len(vocabulary),
        hidden_size=32,
        num_hidden_layers=4,
        num_attention_heads=2,
        intermediate_size=64,
        initializer_range=0.1,
        **settings,
    )
    with torch.random.fork_rng():
        torch.manual_seed(0)
        model = (transformers.BertForSequenceClassification if labels else transformers.BertModel)(config)
    model.save_pretrained(folder)
    (folder / "vocab.txt").write_text("\n".join(vocabulary) + "\n")
    return str(folder)
