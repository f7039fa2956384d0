"""The C under other compilers and under sanitizers."""
