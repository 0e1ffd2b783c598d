"""Rows that hold a statistic of the others are no data. The figures were worked out apart from impcalc."""

import pytest
from helpers import answers, refusal, run, write

ROWS = "region,age,y\nEast,25,900\nWest,31,400\nEast,47,350\nWest,52,120\nEast,60,730\n"
COMMAND = "split t.csv --target y --predictors region"


@pytest.mark.parametrize(
    "footer",
    [
        "Mean,43,500\nMedian,47,400",
        ",,\nTotal,,2500\nAverage,43,500\nMax,60,900",
        "Total,,2500\nCount,5,5",
        "Std Dev,14.6,312\nMinimum:,25,120\nVariance,170.8,77960",
        "Median,47,400",
        "Max,,900",
        "Total East,,1980\nTotal West,,520",
        "Total for East,,1980\nTotal for West,,520\nTotal,,2500",
        "East Average,44,660\nWest Average,41.5,260\nGrand Average,43,500",
    ],
)
def test_a_footer_is_left_out(footer):
    write(ROWS + footer, "t.csv")
    assert answers(COMMAND)["region.rss.parent"] == 389800
    assert "left out" in run(COMMAND).prose


@pytest.mark.parametrize(("name", "figures"), [("Average", (600, 250, 425)), ("Count", (2, 2, 4))])
@pytest.mark.parametrize("levels", [("East", "West"), ("2019", "2020")])
def test_excels_subtotals_are_left_out(name, figures, levels):
    (a, b), (first, second, grand) = levels, figures
    rows = (
        f"{a},900\n{a},300\n{a} {name},{first}\n{b},400\n{b},100\n{b} {name},{second}\nGrand {name},{grand}"
    )
    write(f"region,y\n{rows}", "t.csv")
    assert answers(COMMAND)["region.rss.parent"] == 347500


def test_an_unknown_row_among_the_statistics_is_refused():
    write(ROWS + "Min,25,120\nRange,35,780\nMax,60,900", "t.csv")
    assert "line 8: This row stands among" in refusal(COMMAND)


@pytest.mark.parametrize(
    "rows",
    [
        "Poor,10 Excellent,50 Below_Average,20 Average,30 Above_Average,40",
        "Ann,1 Bob,0 Ann,0 Max,1",
        "Mid,200 Mid,250 Min,100 Max,300",
        "Mid,1 Mid,0 Min,0 Max,1",
        "Min,0 Mid,1 Max,1 Mid,0 Min,0 Max,1",
        "Min,10 Mid,20 Max,30 Mid,25 Min,10 Max,30",
        "Loss,5 Loss,7 Total_Loss,12 Theft,3 Total_Loss,40 Theft,4",
    ],
)
def test_levels_with_such_names_are_kept(rows):
    lines = [row.replace("_", " ") for row in rows.split()]
    write("\n".join(["region,y", *lines]), "t.csv")
    assert f"Read {len(lines)} rows" in run(COMMAND).prose
