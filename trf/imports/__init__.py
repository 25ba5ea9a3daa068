"""Many finished reports, imported at the desk as one job."""
