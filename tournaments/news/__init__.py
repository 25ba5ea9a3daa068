"""What reaches a player: their next game, answers about byes, and mail."""
