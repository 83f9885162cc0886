"""Model versions, and the predictions and hits that workers store."""
