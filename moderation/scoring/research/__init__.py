"""What the commands `train`, `committee`, `evaluate` and `doubts` do."""
