"""Ravikiran et al. 2020: BERT on a statistical sample of noisy labels, with a list of rare terms."""
