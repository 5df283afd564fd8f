"""What a table can do in a night. Each module decides its commands, checks their events and applies them."""
