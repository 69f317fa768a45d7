"""The compiled loops, and the bits and sparse rows that they work on."""
