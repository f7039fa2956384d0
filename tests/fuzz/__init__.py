"""A fuzzer for every parser, and what it has found."""
