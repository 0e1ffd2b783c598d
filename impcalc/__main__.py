from impcalc.cli.main import run

run()
