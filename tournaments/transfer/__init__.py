"""One event in a file, so that another installation can carry on with it."""
