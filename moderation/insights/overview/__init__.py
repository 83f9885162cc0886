"""The Insights page: how the queue, the moderators and the models are doing."""
