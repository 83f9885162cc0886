"""Background work: a row per job, with Redis to wake the workers."""
