"""Long runs that fail if memory grows."""
