"""What a player's page shows."""
