"""Measures Collabcast beside its alternatives. `python -m benchmarks --help` says how."""
