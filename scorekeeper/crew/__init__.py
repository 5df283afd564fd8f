"""A crew across its nights, as pure functions: its people, their careers and their ratings."""
