"""Blocks as terminal text, Markdown, LaTeX, JSON and pictures. Users' text is escaped here."""
