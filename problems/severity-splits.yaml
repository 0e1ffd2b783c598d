kind: split
title: Choosing a regression split
skill: best-split
question: |
  Six claims have severities of 2, 3, 4, 9, 11 and 13, in thousands. A
  regression tree can split them on attorney involvement or on region.

    Split     Left child  Right child
    Attorney  2, 3, 4     9, 11, 13
    Region    2, 3, 4, 9  11, 13

  Calculate the decrease in the residual sum of squares (RSS) from the better
  split.
measure: rss
splits:
  attorney: {left: [2, 3, 4], right: [9, 11, 13]}
  region: {left: [2, 3, 4, 9], right: [11, 13]}
ask: attorney.rss.decrease
choices:
  A: 10
  B: 75
  C: 96
  D: 101
  E: 106
expect:
  attorney.rss.decrease: 96
  choice: C
  attorney.rss.parent: 106
  attorney.rss.children: 10
  region.rss.children: 31
  region.rss.decrease: 75
  rss.best: [attorney]
