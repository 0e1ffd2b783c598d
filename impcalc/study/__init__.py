"""Diagnosis of wrong answers, drills, worksheets and progress."""
