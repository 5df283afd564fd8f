"""A companion for the card game President, played with real cards."""
