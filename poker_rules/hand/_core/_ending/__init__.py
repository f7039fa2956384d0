"""How a hand ends: its pots, the showdown, the payments, and the results as users read them."""
