"""Making the static site. This runs on a computer, and none of it goes to the phone."""
