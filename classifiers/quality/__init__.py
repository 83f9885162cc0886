"""The quality of labels: which ones are probably wrong, and how far annotators agree."""
