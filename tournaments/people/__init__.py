"""A player's public record, across events."""
