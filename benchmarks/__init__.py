"""Quality, speed and soak measurements: `python -m benchmarks --help`."""
