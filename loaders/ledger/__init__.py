"""Every import and correction, from which the graph is built."""
