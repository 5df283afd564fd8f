"""Keeping a phone current: a tap's reply, the stream, and the frame round each screen."""
