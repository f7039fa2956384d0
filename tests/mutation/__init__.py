"""Whether the tests notice a small change to the rules of play."""
