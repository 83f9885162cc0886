"""Sample data, written by a language model, for `flagdesk up --demo`."""
