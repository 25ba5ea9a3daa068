"""National rating methods. Another federation's is one module here, and a line in `methods`."""
