"""The administrator's pages, and what people can do with their own account."""
