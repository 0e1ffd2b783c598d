"""Arguments, YAML, tables and pasted listings, turned into problems."""
