"""Real boards on this computer's USB, at the same table as virtual ones. See docs/play/usb.md."""
