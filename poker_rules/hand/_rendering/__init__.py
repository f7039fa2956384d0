"""A hand as text, as a picture and as plain data."""
