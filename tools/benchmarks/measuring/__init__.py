"""Records a board's inputs, and replays them on real MicroPython to measure time and heap."""
