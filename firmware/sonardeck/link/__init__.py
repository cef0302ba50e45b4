"""The link between hub and consoles: frames, polls and messages. See docs/develop/protocol.md."""

BAUD = 460_800
