kind: split
title: Gain ratio of a three-way split
skill: information-gain
question: |
  A tree splits 80 policies three ways by sales channel.

    Channel  Lapsed  Renewed
    Agent         5       35
    Phone         8       12
    Online       15        5

  The gain ratio is the information gain divided by the entropy of the
  children's shares of the policies.

  Calculate the gain ratio, using logarithms to base 2.
measure: entropy
base: 2
classes: [lapsed, renewed]
children:
  agent: [5, 35]
  phone: [8, 12]
  online: [15, 5]
ask: entropy.ratio
choices:
  A: less than 0.13
  B: 0.13 to 0.18
  C: 0.18 to 0.23
  D: 0.23 to 0.28
  E: at least 0.28
expect:
  entropy.ratio: 0.1445
  choice: B
  entropy.decrease: 0.2167
  entropy.parent: 0.9341
