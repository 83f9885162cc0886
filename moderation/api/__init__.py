"""REST, Perspective and OpenAI formats, and webhooks."""
