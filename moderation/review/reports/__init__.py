"""Users' reports, which bring a post into the queue."""
