"""The public calculators. They store nothing."""
