"""The known mistakes. They explain wrong answers, and supply the wrong options of drills."""

from impcalc.study.mistakes import ensembles, impurity, trees

MISTAKES = [*impurity.MISTAKES, *trees.MISTAKES, *ensembles.MISTAKES]
