"""The shipped default models, and the code that rebuilds them."""
