"""What imported events take of their importer's storage limit."""
