"""Long work: the queue, its workers, and the switch to a new data version."""
