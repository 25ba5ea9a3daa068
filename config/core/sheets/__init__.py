"""Pure: the one tolerant reader of users' sheets, and the one writer."""
