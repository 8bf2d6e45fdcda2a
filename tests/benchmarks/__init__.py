"""Timings against the real server. `python -m tests.benchmarks` runs them; pytest does not."""
