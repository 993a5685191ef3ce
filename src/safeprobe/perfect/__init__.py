"""How well anyone can play: exactly where that is in reach, and otherwise as a ceiling."""
