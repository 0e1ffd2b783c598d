kind: split
title: RSS after a split
skill: rss-split
question: |
  A regression tree splits seven warehouse fires on whether the building had
  sprinklers. The losses are in thousands.

    Sprinklers     4, 6, 8
    No sprinklers  9, 12, 14, 17

  Calculate the total residual sum of squares (RSS) after the split.
measure: rss
children:
  sprinklers: [4, 6, 8]
  no sprinklers: [9, 12, 14, 17]
ask: rss.children
choices:
  A: 11.17
  B: 15.33
  C: 21.00
  D: 22.86
  E: 42.00
expect:
  rss.children: 42
  choice: E
  rss.parent: 126
  rss.decrease: 84
