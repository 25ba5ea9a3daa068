"""What the playing hall sees: pages for phones, the projector, printouts and downloads."""
