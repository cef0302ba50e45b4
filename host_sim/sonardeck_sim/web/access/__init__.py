"""Access control for the web table: addresses, tokens and rate limits."""
