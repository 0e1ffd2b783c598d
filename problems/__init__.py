"""The problems that ship with impcalc, one YAML file each."""
