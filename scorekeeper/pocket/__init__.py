"""The same app in a phone's browser. `building/` makes it, `browser/` is its scripts, and the rest runs there."""
