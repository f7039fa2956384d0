"""Who sits where, where the button and the blinds go, and who owes them."""
