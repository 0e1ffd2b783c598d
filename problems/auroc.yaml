kind: score
title: Area under the ROC curve
skill: auroc
question: |
  A random forest scores eight claims. A higher score means that fraud is more
  likely.

    Score  0.9  0.8  0.6  0.5  0.4  0.3  0.2  0.1
    Fraud  yes   no  yes   no   no  yes   no   no

  Calculate the area under the ROC curve (AUROC).
target: fraud
predicted: score
positive: yes
data:
  score: [0.9, 0.8, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1]
  fraud: [yes, no, yes, no, no, yes, no, no]
ask: auroc
choices:
  A: less than 0.40
  B: 0.40 to 0.50
  C: 0.50 to 0.60
  D: 0.60 to 0.70
  E: at least 0.70
expect:
  auroc: 0.7333
  choice: E
