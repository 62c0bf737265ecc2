"""How much of a whole fight is settled without the GM: `python -m tests.benchmarks.fights`."""
