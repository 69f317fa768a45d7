"""What every feature speaks. Nothing here imports a numeric library, so commands start quickly."""
