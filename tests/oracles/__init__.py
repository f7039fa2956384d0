"""Second readings of the rules, and long runs of the engine against them."""
