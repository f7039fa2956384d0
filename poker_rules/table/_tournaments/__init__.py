"""Tournaments: the field, its clock and its places."""
