"""The transformer tier: encoders from the Hugging Face hub or a folder, their training and inference."""
