"""The skills that drills practise, each with a generator of questions."""

from impcalc.study.skills import ensembles, impurity, trees

SKILLS = {skill.id: skill for module in (impurity, trees, ensembles) for skill in module.SKILLS}
