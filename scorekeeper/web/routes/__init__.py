"""The blueprints. A view parses, calls and renders."""
