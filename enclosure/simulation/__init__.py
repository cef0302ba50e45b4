"""The circuits in ngspice: link levels, hot-plugging, wrong supplies and damaged cables."""
