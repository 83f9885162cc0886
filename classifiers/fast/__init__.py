"""The fast tier: a linear model over hashed n-grams and lexicon hits."""
