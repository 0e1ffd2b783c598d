"""A module for each kind of problem file; `read` builds the problem from the checked keys."""
