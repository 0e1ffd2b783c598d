kind: split
title: When the measures disagree
skill: best-split
question: |
  A node holds 100 drivers: 40 had a claim and 60 did not. Five splits are
  proposed. Each pair below counts the drivers with a claim, then those
  without.

    Split      Left child  Right child
    Mileage         17, 3       23, 57
    Age            28, 12       12, 48
    Use            18, 22       22, 38
    Territory      40, 30        0, 30
    Credit         31, 19        9, 41

  Determine which split gives the greatest decrease in entropy, weighting each
  child by its share of the drivers.
classes: [claim, no claim]
splits:
  mileage: [[17, 3], [23, 57]]
  age: [[28, 12], [12, 48]]
  use: [[18, 22], [22, 38]]
  territory: [[40, 30], [0, 30]]
  credit: [[31, 19], [9, 41]]
ask: entropy.best
choices:
  A: mileage
  B: age
  C: use
  D: territory
  E: credit
expect:
  entropy.best: [territory]
  choice: D
  error.best: [age]
  gini.best: [territory]
  territory.entropy.decrease: 0.1950
  age.entropy.decrease: 0.1284
