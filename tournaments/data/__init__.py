"""The tables of players and rounds, and plain queries on them. The services of both need both."""
