"""What every page is built from: the panel's canvas, the OLED's text, colours and sounds."""
