"""A federation's yearly statistics."""
