"""A module for each kind of problem: its type and its worked solution."""
