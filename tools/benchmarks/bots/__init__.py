"""The tracker's and the bots' figures. See docs/reference/bot-figures.md."""
