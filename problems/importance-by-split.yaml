kind: importance
title: Importance from a list of splits
skill: mean-importance
question: |
  Three bagged regression trees predict workers compensation losses. Every
  split in them is listed below.

    Tree  Predictor  Decrease in RSS
    1     payroll                180
    1     payroll                 40
    1     industry                70
    2     industry               210
    2     tenure                  30
    3     payroll                120
    3     payroll                 20
    3     tenure                  50

  Calculate the importance of payroll, as its mean decrease in RSS over the
  trees.
trees:
  - {payroll: [180, 40], industry: 70}
  - {industry: 210, tenure: 30}
  - {payroll: [120, 20], tenure: 50}
ask: mean.payroll
choices:
  A: 90
  B: 120
  C: 180
  D: 220
  E: 360
expect:
  mean.payroll: 120
  choice: B
  mean.industry: 93.3333
  ranking: [payroll, industry, tenure]
