"""Generators of drill questions, a function for each skill."""
