"""The breadboard console and table: their wires, wiring pictures and key overlay."""
