"""The two engines that hold the graph."""
