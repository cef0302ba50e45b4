"""Speed and memory on an RP2040: `make bench`. See docs/develop/benchmarks.md."""
