"""One night through time, as pure functions: commands become events, and events fold into state."""
