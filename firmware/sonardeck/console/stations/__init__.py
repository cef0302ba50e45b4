"""The pages of the four crew stations."""
