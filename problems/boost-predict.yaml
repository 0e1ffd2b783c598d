kind: boost
title: Predicting with boosted trees
skill: boost-predict
question: |
  A boosted model for pure premium starts from a prediction of 0 and has a
  shrinkage parameter of 0.2. Its three trees are shown before shrinkage.

    Tree 1  age < 30: 700       age >= 30: 400
    Tree 2  urban: 560          not urban: 280
    Tree 3  car age < 5: 510    car age >= 5: 420

  Calculate the prediction for an urban driver aged 26 whose car is 7 years
  old.
shrinkage: 0.2
trees:
  - {age < 30: 700, else: 400}
  - {urban = yes: 560, else: 280}
  - {car age < 5: 510, else: 420}
records:
  driver: {age: 26, urban: yes, car age: 7}
ask: prediction.driver
choices:
  A: 112
  B: 336
  C: 560
  D: 896
  E: 1680
expect:
  prediction.driver: 336
  choice: B
