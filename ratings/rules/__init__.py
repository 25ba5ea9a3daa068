"""Rating rules over plain values. Nothing here imports Django or reads the clock."""
