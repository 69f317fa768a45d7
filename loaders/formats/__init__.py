"""One reader a format, each yielding the records of `loaders.records`."""
