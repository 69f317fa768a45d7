"""What a running service adds: jobs, workers, and the switch to a new data version."""
