"""Exact numbers, expressions and the blocks of a worked solution. Knows no statistics."""
