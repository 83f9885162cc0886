"""OpenAI's moderations format."""
