"""An invented corpus, for the demo and benchmarks."""
