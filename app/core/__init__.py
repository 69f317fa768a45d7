"""Layers, scores, metrics and models: arrays in, arrays out."""
