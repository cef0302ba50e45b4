"""`make timing`: the time of each command, each web page and a board's power-on."""
