"""One data folder: its settings, writer, reader, snapshots and caches."""
