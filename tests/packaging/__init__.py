"""The sdist and the wheels, built and installed as users get them."""
