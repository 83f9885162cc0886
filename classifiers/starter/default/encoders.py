"""Each shipped model's encoder on the Hugging Face hub, and its revision."""

ENCODERS = {
    "en": ("unitary/toxic-bert", "4d6c22e74ba2fdd26bc4f7238f50766b045a0d94"),
    "de": ("deepset/gbert-base", "d50cb1df9660ff2de1af8a5362d322b3d5a1a28a"),
}
