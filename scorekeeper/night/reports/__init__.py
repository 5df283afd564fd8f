"""What a night says about itself: the briefing, standings, recap and history."""
