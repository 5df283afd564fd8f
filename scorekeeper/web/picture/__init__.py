"""The picture for the group chat, of a night or of a season: what it says, and where each part of it goes."""
