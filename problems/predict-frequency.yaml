kind: tree
title: Predicting claim frequency
skill: predict
question: |
  This regression tree predicts the annual claim frequency of a driver.

    age < 25
        territory is Urban: 0.24
        any other territory: 0.16
    age >= 25
        territory is Urban
            car age < 8: 0.11
            car age >= 8: 0.08
        any other territory: 0.05

  Determine the prediction for a driver aged 25 in the Urban territory whose
  car is 8 years old.
tree:
  age < 25:
    territory = Urban: 0.24
    else: 0.16
  age >= 25:
    territory = Urban:
      car age < 8: 0.11
      car age >= 8: 0.08
    else: 0.05
records:
  driver: {age: 25, territory: Urban, car age: 8}
ask: prediction.driver
choices:
  A: 0.05
  B: 0.08
  C: 0.11
  D: 0.16
  E: 0.24
expect:
  prediction.driver: 0.08
  choice: B
  leaves: 5
