"""One file that holds a whole site."""
