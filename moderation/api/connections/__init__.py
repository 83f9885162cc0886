"""The admin's pages for keys, webhooks and deliveries."""
