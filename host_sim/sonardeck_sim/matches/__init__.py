"""Games between bots, with no consoles or link."""
