kind: bag
title: How often a claim is out of bag
skill: bootstrap
question: |
  A bagged model has 200 trees. Each is fitted to its own bootstrap sample of
  10 claims, drawn with replacement from the same 10 large claims.

  Calculate the expected number of trees for which a given claim is out of
  bag.
rounds: 200
rows: 10
ask: oob.trees
choices:
  A: less than 40
  B: 40 to 60
  C: 60 to 80
  D: 80 to 100
  E: at least 100
expect:
  oob.trees: 69.7357
  choice: C
  in_bag: 0.6513
