"""Input is read whole, or asked about. In a pasted table here, ` / ` ends a line."""

import pytest
from helpers import answers, offered, refusal, run, write


def pasted(command, table):
    name, _, options = command.partition(" ")
    return f"{name} {write(table.replace(' / ', chr(10)).encode(), 't.txt')} {options}" if table else command


READ_WHOLE = [
    # A size is no class.
    ("gini N=200 fraud=80", "", "gini", 0.48),
    ("gini 80 fraud 200 total", "", "gini", 0.48),
    ("gini 200 policies 80 claims", "", "gini", 0.48),
    ("gini 80 of 200 lapsed", "", "gini", 0.48),
    ("gini 80 bodily injury 120 property damage", "", "gini", 0.48),
    ("gini", "Node  Exposures  Claims / Left  200  80 / Right  200  20", "gini.decrease", 0.045),
    ("gini", "Node Exposures Yes No / Left 200 80 120 / Right 200 20 180", "gini.decrease", 0.045),
    ("gini", "Node  n  % fraud / Left  200  40 / Right  200  10", "gini.decrease", 0.045),
    (
        "gini",
        "Alarm  Number of shops  Shops with a theft / Yes  200  20 / No  200  80",
        "gini.decrease",
        0.045,
    ),
    (
        "gini",
        "Leaf  Yes  No  Rate  Prediction / 1  80  120  40%  No / 2  20  180  10%  No",
        "gini.decrease",
        0.045,
    ),
    ("entropy yes=30 no=70 log=2", "", "entropy", 0.8813),
    ("bag yes=6 total=20", "", "vote", "no"),
    ("bag yes no Y Y no", "", "vote", "yes"),
    ("bag trees=3 policies=2", "", "oob.trees", 0.75),
    ("score policies=100 lapse=20% recall=75% specificity=90%", "", "precision", 15 / 23),
    # One word means the same in every command.
    (
        "gini",
        "Node  Fraud  Other / Left  80  120 / Right  20  180 / Totals  100  300",
        "gini.decrease",
        0.045,
    ),
    ("prune --alpha 10", "Leaf  RSS / 1  10 / 2  20 / Overall  30", "best.cost", 50),
    ("importance", "Predictor  Tree 1  Tree 2 / age  10  20 / zone  4  6 / All  14  26", "mean.zone", 5),
    (
        "bag",
        "Claim  Outcome  T1  T2  T3 / A  11  -  9  12 / B  5  4  -  - / C  17  -  13  15",
        "oob.error",
        3.4167,
    ),
    # Every word of a heading counts.
    ("prune", "Size  CV accuracy / 1  0.6 / 2  0.8 / 4  0.7", "cv.leaves", 2),
    ("prune --alpha 0.05", "Leaves  Error rate (%) / 1  30 / 2  20 / 4  15", "best.leaves", 2),
    ("prune '|t|=1,2,4' '10-fold CV error=9,6,7'", "", "cv.leaves", 2),
    ("boost --lambda 0.1", "Tree  Prediction / 0  100 / 1  5 / 2  3", "prediction", 100.8),
    ("boost actual=10,20 tree2=6,15 tree1=8,18 lambda=0.1 B=1", "", "prediction.1", 0.8),
    ("bag m=2,4,8 oob=0.21,0.18,0.19", "", "best.mtry", 4),
    (
        "bag",
        "Tree  Policy in sample?  Predicted loss / 1  Yes  5 / 2  No  6 / 3  No  8",
        "oob.Predicted loss",
        7,
    ),
    # Which way round
    ("rss y=3,5,4,10,12,20 x=1,2,3,4,5,6", "", "x.rss.cut", 3.5),
    (
        "gini",
        "          Male  Female / Claim       80      20 / No claim   120     280",
        "gini.decrease",
        0.0533,
    ),
    ("boost --lambda 0.5 --trees 2", "| x | 1 | 2 | 3 | 4 | / | y | 2 | 4 | 8 | 14 |", "rss.2", 23.1667),
    ("split", "Patient  BMI  Stay / A  22  3 / B  25  4 / C  33  9 / D  31  11", "BMI.rss.cut", 28),
    ("score score=1,2,3 positives=1,6,4 negatives=9,3,2", "", "auroc", 0.7760),
    ("split zone=N,S,E,W age=20,30,40,50 y=100,900,120,950", "", "rss.best", ["zone"]),
    ("gini", "Smoker  Ill  Not ill  Total / Yes  80  120  200 / No  20  180  200", "gini.decrease", 0.045),
    (
        "gini",
        "Split | Left: Loss | Left: No loss | Right: Loss | Right: No loss / "
        "A | 80 | 120 | 20 | 180 / B | 50 | 150 | 50 | 150",
        "A.gini.decrease",
        0.045,
    ),
    (
        "boost --lambda 0.5",
        "Actual  Current prediction  Next tree's prediction / 10  6  4 / 3  6  -2",
        "rss.1",
        8,
    ),
    ("boost 60 45 35 start=200 lambda=x prediction=221", "", "x.1", 0.15),
    # A label's number is no figure, and a word that joins two is no class.
    ("gini", "Node 1 80 120 / Node 2 20 180", "gini.decrease", 0.045),
    ("gini", "Under 25 80 120 / Over 25 20 180", "gini.decrease", 0.045),
    ("gini", "Table 1 / 80 120 / 20 180", "gini.decrease", 0.045),
    ("gini", "Territory  Yes  No / 1  80  120 / 2  20  180", "gini.decrease", 0.045),
    ("bag", "Tree 1 100 / Tree 2 200 / Tree 3 600", "mean", 300),
    ("rss", "Observation  Loss / 1  10 / 2  20 / 3  60", "rss", 1400),
    ("bag high risk low risk low risk", "", "vote", "low risk"),
    ("bag Class A Class B Class A", "", "vote", "Class A"),
    ("bag yes and no and yes", "", "votes.yes", 2 / 3),
    ("entropy 30 70 base 2", "", "entropy", 0.8813),
    # Frequencies, totals and columns that follow from others
    ("gini", "Class  Count  Proportion / A  60  0.3 / B  100  0.5 / C  40  0.2", "gini", 0.62),
    ("gini", "Class  Count  Cumulative / A  60  60 / B  100  160 / C  40  200", "gini", 0.62),
    ("gini", "Number of claims  Number of policies / 0  70 / 1  20 / 2  10", "gini", 0.46),
    ("rss value=2,3,10 frequency=1,1,5", "", "rss", 513 - 55**2 / 7),
    ("gini", "Node  Yes  No  % of total / L  80  120  50 / R  20  180  50", "gini.decrease", 0.045),
    ("gini", "Node  Yes  No / All drivers  100  300 / Young  80  120", "gini.decrease", 0.045),
    ("gini A=5 B=3 C=2 all=10", "", "gini", 0.62),
    ("bag", "Class  Votes / I  5 / II  3 / III  2", "votes.II", 0.3),
    ("bag fraud=60 votes=100", "", "votes.fraud", 0.6),
    ("bag yes=6 trees=20", "", "votes.yes", 0.3),
    ("bag", "Class  Votes / 0  40 / 1  60", "votes.1", 0.6),
    ("error", "Leaf  Correct  Incorrect / 1  10  30 / 2  50  10", "error.rate", 0.4),
    ("error", "Leaf  n  Errors / 1  40  10 / 2  60  10", "error.rate", 0.2),
    ("prune", "Fold  α=0  α=10 / 1  30  24 / 2  32  22 / Average  31  23", "cv.alpha", 10),
    ("prune", "Leaves  RSS  Penalty / 1  900  50 / 4  450  200", "best.cost", 650),
    ("prune --alpha 50", "Leaves  RSS  Penalty / 1  900  50 / 4  450  200", "best.cost", 650),
    ("prune --alpha 10", "Leaves  RSS  Alpha / 1  900  150 / 4  450  0", "best.cost", 490),
    ("prune leaves=1,4 rss=900,450 alpha=10%", "", "best.cost", 450.4),
    (
        "prune",
        "Internal node  RSS if collapsed  RSS of branch  Leaves in branch / A  400  180  6 / C  110  85  2",
        "weakest.alpha",
        25,
    ),
    ("gini", "n  p / 100  0.5 / 100  0.5 / 100  0.1 / 100  0.1", "gini.children", 0.34),
    ("gini", "Node,Yes,No,Total / Left,80,,80 / Right,20,180,200", "gini.children", 0.18 * 200 / 280),
    ("gini", "Left: 5 cat, 3 dog, 2 eel / Right: 5 cat, 5 dog", "gini.children", 0.56),
    ("gini p = 0.32", "", "gini", 2 * 0.32 * 0.68),
    ("rss", "Leaf  n  RSS / 1  50  30 / 2  50  20 / 3  50  10 / 4  50  40", "rss.children", 100),
    ("gini apples=60 oranges=40", "", "gini", 0.48),
    ("gini auto=60 home=40", "", "gini", 0.48),
    ("gini", "Node  Auto  Home / Left  120  80 / Right  20  180", "gini.decrease", 0.125),
    ("gini property=60 casualty=100 marine=40", "", "gini", 0.62),
    ("bag", "Fleet  Actual  T1  T2 / 1  10  12  - / 2  15  -  13 / 3  8  -  9", "oob.error", 3),
    (
        "prune --alpha 100",
        "You are given these subtrees of one tree. / Leaves RSS / 1 900 / 2 600 / Find the best.",
        "best.cost",
        800,
    ),
    ("gini", "1. 80 120 / 2. 20 180", "gini.decrease", 0.045),
    ("gini", "1) 80 120 / 2) 20 180", "gini.decrease", 0.045),
    ("gini", "\t0\t1 / Left\t80\t120 / Right\t20\t180", "gini.decrease", 0.045),
    ("gini", "Node  Yes  No / Full data  100  300 / Smokers  80  120", "gini.decrease", 0.045),
    ("gini", "Split 1 / 80 120 / 20 180 / Split 2 / 50 150 / 50 150", "1.gini.decrease", 0.045),
    ("gini", "Risk class  Drivers / 1  50 / 2  30 / 3  20", "gini", 0.62),
    ("gini", "Age  Yes  No / 20  40  60 / 30  40  60 / 40  20  180", "Age.gini.decrease", 0.045),
    ("gini 80:120 20:180", "", "gini.decrease", 0.045),
    ("gini 80 120 and 20 180", "", "gini.decrease", 0.045),
    ("rss", "Age<30  Age>=30 / 2  9 / 3  11 / 4  13", "rss.children", 10),
    ("rss", "Zone 1 2 3 4 / Zone 2 9 11 13", "rss.children", 10),
    ("rss", "R1 2 3 4 / R2 9 11 13", "rss.children", 10),
    ("rss smokers=2,3,4 nonsmokers=9,11,13", "", "rss.children", 10),
    ("rss leaf=1,2,1,3,2,3 y=10,50,20,12,60,14", "", "rss.children", 102),
    ("rss", "x  y  Predicted / 1  2  3 / 2  3  3 / 3  10  8", "rss", 5),
    ("split size=20,30,40,50 price=100,200,900,950", "", "size.rss.cut", 35),
    ("error n=100 correct=30", "", "error.rate", 0.7),
    ("bag", "Tree  Predicted class / 1  1 / 2  2 / 3  2", "votes.2", 2 / 3),
    ("bag", "Tree A  410 / Tree B  380 / Tree C  455", "mean", 415),
    ("bag at fault, not at fault, at fault", "", "vote", "at fault"),
    ("boost 5 3 -2 learning rate 0.1", "", "prediction", 0.6),
    # A sentence whose figures are all given otherwise
    ("entropy --base 2", "Use log base 2. / Yes  No / 30  70", "entropy", 0.8813),
    (
        "gini",
        "A split parts these 400 claims. / Node  Yes  No / L  80  120 / R  20  180",
        "gini.decrease",
        0.045,
    ),
    # Half of the exposure has 5/19 of the loss, and nine tenths has 13/19.
    ("score", "Percentile  Actual / 0-50  10 / 50-90  20 / 90-100  60", "lorenz_gini", 1 - 12.9 / 19),
    # Copies from a PDF, and a sentence that leads in
    (
        "gini",
        "Split Node Yes No / Prior claims Left 80 120 / Prior claims Right 20 180 / Old car Left 50 150 / "
        "Old car Right 50 150",
        "Prior claims.gini.decrease",
        0.045,
    ),
    ("score", "Policy Predicted Probability Lapsed / 1 0.9 1 / 2 0.7 0 / 3 0.6 1 / 4 0.1 0", "auroc", 0.75),
    ("rss 'Rainfall < 30'", "Rainfall (in)  Yield / 22  41 / 25  45 / 33  55 / 37  61", "rss.children", 26),
    (
        "rss 'Tenure < 3'",
        "Customer Tenure Monthly Bill Loss / A 1 80 2 / B 2 65 4 / C 3 40 9",
        "rss.children",
        2,
    ),
    (
        "score",
        "You are given these points: / Cumulative exposure\tCumulative loss / 0.5\t0.2",
        "lorenz_gini",
        0.3,
    ),
    ("bag predictors=20 considered=4", "", "excluded", 0.8),
    ("score emails=1000 spam=150 flagged=180 tp=120", "", "fpr", 60 / 850),
    ("prune whole=82,20,11,46 A=82,58,46 B=120,11,46 alpha=10", "", "cost.B", 207),
    ("gini", "Vehicle use Claim No claim / Work 80 120 / Leisure 20 180", "gini.decrease", 0.045),
    ("gini", "Boat  Length  Claim / 1  16  N / 2  30  Y / 3  18  N / 4  40  Y", "Length.gini.cut", 24),
    (
        "bag",
        "Tree  Policy 7 in bootstrap sample?  Prediction / 1  Yes  3 / 2  No  4 / 3  No  6",
        "oob.Prediction",
        5,
    ),
    ("entropy 30 70 base e", "", "entropy", 0.6109),
    # Trees
    ("tree score=6", "If score >= 7, then Accept. / If score < 7, then Decline.", "prediction.1", "Decline"),
    (
        "tree claims=1 age=3",
        "age >= 7: 1 / age < 7 and claims = 0: 5 / age < 7 and claims > 0: 7",
        "prediction.1",
        7,
    ),
    ("tree", "Terminal nodes: 8 / Deviance: 196 / n: 400", "deviance.mean", 0.5),
    ("tree", "Deviance  Leaves  n / 196  8  400", "deviance.mean", 0.5),
    (
        "boost --lambda 0.1 --record age=30",
        "Tree  Split  Below  Above / 1  age>25  5  -3",
        "prediction.1",
        -0.3,
    ),
    (
        "tree zone=A age=40",
        "Leaf  Rule  Mean / 1  zone = B  2 / 2  zone = A and age < 30  3 / 3  zone = A and age >= 30  5",
        "prediction.1",
        5,
    ),
    ("tree 'if age < 40 then 2 else 5' age=25,45,60 loss=1,5,8", "", "squared_error", 10),
    ("tree 'if claim < 1500 then 1 else 2' claim=1,200", "", "prediction.1", 1),
    # Units and shells
    ("score predicted=90%,60%,20% actual=1,0,0 threshold=50", "", "sensitivity", 1),
    ("gini 80 120 'C:/Program Files/Git/' 20 180", "", "gini.decrease", 0.045),
]

# Each reply's option, with the value that it gives.
ASKED = [
    (
        "gini",
        "Branch  Written  Cancelled / L  60  18 / R  40  27",
        "gini.parent",
        {"--reading among": 0.495, "--reading classes": 2 * 45 * 100 / 145**2},
    ),
    (
        "prune n=200 alpha=0.02",
        "Leaves  Misclassified / 2  50 / 4  34 / 7  28",
        "best.leaves",
        {"--reading errors": 7, "--reading rate": 4},
    ),
    (
        "gini",
        "Alarm | Number of Shops | Number with Loss / Working | 200 | 80 / Not working | 200 | 20",
        "gini.parent",
        {"--reading among": 0.375, "--reading classes": 0.32},
    ),
    (
        "score cum_exposure=0.2,0.5 cum_loss=0.5,0.8",
        "",
        "lorenz_gini",
        {"--reading falling": 0.39, "--reading rising": -0.39},
    ),
    ("entropy", "Use log base 2. / Yes  No / 30  70", "entropy", {"--reading skip": 0.6109}),
    (
        "boost --lambda 0.1",
        "Tree  Output / 1  5 / 2  3 / The initial prediction is 100.",
        "prediction",
        {"--reading skip": 0.8},
    ),
    ("bag", "I  410 / II  380 / III  455", "mean", {"--reading trees": 415, "--reading votes": None}),
    ("gini", "Node,Yes,No / Left,80, / Right,20,180", "gini.children", {"--reading classes": 36 / 280}),
    ("gini", ",Left,Right / Yes,80, / No,20,180", "gini.children", {"--reading classes": 32 / 280}),
    ("gini tested=100 positive=30", "", "gini", {"--reading among": 0.42, "--reading classes": 60 / 169}),
    ("bag", "1 100 / 2 200 / 3 600", "mean", {"--reading numbered": 300, "--reading figures": None}),
    ("gini cars=50 trucks=30", "", "gini", {"--reading among": 0.48, "--reading classes": 30 / 64}),
    ("gini played=50 won=30", "", "gini", {"--reading among": 0.48, "--reading classes": 30 / 64}),
    (
        "gini cars=50 trucks=30 / cars=50 trucks=10",
        "",
        "gini.parent",
        {"--reading among": 0.48, "--reading classes": 20 / 49},
    ),
    (
        "gini",
        "Node  Business  Gone / Left  200  80 / Right  200  20",
        "gini.parent",
        {"--reading among": 0.375, "--reading classes": 0.32},
    ),
    (
        "gini",
        "Node  Book  Lapsed / Left  200  80 / Right  200  20",
        "gini.parent",
        {"--reading among": 0.375, "--reading classes": 0.32},
    ),
    (
        "gini",
        "Node  Yes  No / A  80  120 / B  20  180 / C  50  150 / D  50  150",
        "A.gini.decrease",
        {"--reading rivals": 0.045, "--reading classes": None},
    ),
    (
        "gini",
        "Node  n  p / Young  200  0.4 / Old  200  0.1 / Urban  100  0.7 / Rural  300  0.1",
        "B.gini.children",
        {"--reading rivals": 0.25 * 0.42 + 0.75 * 0.18, "--reading figures": None},
    ),
    (
        "gini",
        "Node  n  Fraud / Young  200  40% / Old  200  10% / Urban  100  70% / Rural  300  10%",
        "A.gini.decrease",
        {"--reading rivals": 0.045, "--reading among": None},
    ),
    ("rss loss=1,2,9,10 age=2,3,4,5", "", "rss.best", {"--target loss": ["age"], "--target age": ["loss"]}),
    ("rss x=1,2 y=1,3 count=3,1", "", "x.rss.decrease", {"--reading grouped": 3, "--reading table": 2}),
    (
        "rss",
        "Paddock  Acres  Loss / 1  5  2 / 2  9  4 / 3  6  9 / 4  8  9",
        "rss.best",
        {'--predictors "Paddock,Acres"': ["Paddock"], "--predictors Acres": ["Acres"]},
    ),
    (
        "prune leaves=4 bonds=200 errors=26 alpha=0.02",
        "",
        "best.cost",
        {"--reading errors": 26.08, "--reading rate": 0.21},
    ),
    ("score claims=100 tp=20 fp=10 fn=5", "", "accuracy", {"--reading matrix": 0.85}),
    (
        "prune --alpha 100",
        "Tree  Total nodes  RSS / A  1  900 / B  3  600 / C  7  450",
        "best.cost",
        {"--reading all": 800, "--reading leaves": 900},
    ),
    (
        "boost --lambda 0.1",
        "Tree  Mileage  Prediction / 1  20  5 / 2  30  3",
        "prediction",
        {"--reading without": 0.8},
    ),
    ("gini 1 0 0 1 1 0 1", "", "gini", {"--reading counts": 0.75, "--reading classes": 24 / 49}),
    ("gini yes=30 no=70 year=100", "", "gini", {"--reading classes": 0.605, "--reading without": 0.42}),
    (
        "gini",
        "Node Yes No / 1 100 300 / 2 80 120 / 3 20 180",
        "gini.decrease",
        {"--reading parent": 0.045, "--reading classes": 0.0225},
    ),
    (
        "gini",
        "Smoker  Cat  Dog / Yes  80  120 / No  20  180",
        "gini.decrease",
        {"--reading upright": 0.045, "--reading sideways": 0.06},
    ),
    (
        "rss",
        "Node  n  Mean  SD / Left  5  12  2 / Right  5  20  3",
        "rss.children",
        {"--reading sample": 52, "--reading population": 65},
    ),
    (
        "prune --alpha 100",
        "Leaves  RSS ($000s) / 1  900 / 2  850",
        "best.cost",
        {"--reading printed": 1000, "--reading multiplied": 850_200},
    ),
]

REFUSED = [
    ("prune --alpha 10", "Leaves  RSS  Penalty / 1  900  50 / 4  450  200", "α = 50, but --alpha is 10."),
    ("prune --alpha 10", "Leaves  RSS  Alpha / 1  900  50 / 4  450  50", "α = 50, but --alpha is 10."),
    ("prune --alpha 50", "Leaves  RSS  Penalty / 1  900  50 / 4  450  150", "not one α times"),
    (
        "tree age=30",
        "Node 1: if age < 25 go to Node 2, else go to Node 3 / Node 2: 9.2 / Node 3: 4.1",
        "'go to Node 2' is not followed. In its place, put what that node says",
    ),
    ("gini yes30 no70", "", "It is not clear what 'yes30 no70' stands for."),
    ("gini", "Node  Yes  No / A  #N/A!  1 / B  2  3 / C  4  5", "Found '#N/A!' under 'Yes'."),
    ("importance baseline=0.18 age=0.26 zone=0.19", "", "'baseline' is not understood"),
    ("score", "Decile (1 = riskiest)\tActual / 1\t50 / 2\t25", "'Decile (1 = riskiest)' is not understood"),
    (
        "tree 'if a < 1 and b < 1 then 1 yes, 5 no else 2 yes, 3 no' a=0 b=2 --ask error.rate",
        "",
        "no answer named",
    ),
    ("error TP=57 FP=30 FN=27 TN=86", "", "Use: impcalc score"),
    ("bag very low very high very high", "", "Put commas between the classes."),
    ("rss", "Leaf  RSS / 1  10 / 2  40", "Add each node's size"),
    ("prune --alpha 100", "Leaf  RSS / A  90 / B  60 / Root  600", "not clear"),
    ("rss residuals=1,-2,4", "", "Give the responses"),
    ("boost --lambda 0.1", "Tree  Shrunken output / 1  0.5 / 2  0.3", "'Shrunken output' is not understood"),
    ("bag residual=30 tree=20", "", "Use: impcalc boost"),
    ("prune --alpha 100", "Leaves  Decrease in RSS / 2  300 / 3  80", "'Decrease in RSS' is not understood"),
    (
        "prune leavs=1,2,4 rss=900,600,450 a=5",
        "",
        "The nearest line to type is: impcalc prune rss=900,600,450 leaves=1,2,4 a=5",
    ),
    ("prune leaves=1,2,4 rss=900,600", "", "'rss' has 2 values, and 'leaves' has 3."),
    ("prune leaves=1,2,4 rss=900,six,450", "", "Found 'six' under 'rss'."),
    ("prune leaves=1,2,4 rss=900,600,450 17", "", "It is not clear what '17' stands for."),
    ("prune leaves=1,2 rss=900,600 alpha=5 --alpha 6", "", "twice"),
    ("gini 80 claims of which 12 litigated", "", "It is not clear what '80 claims of which 12 litigated'"),
    ("gini", "A node holds 80 claims, of which 12 are litigated.", "Sentences are not read."),
    ("gini", "Node  Yes  No / L  80  120 / R  20  180 / Total  100  310", "310"),
    ("boost 5 3 --lambda 5", "", "--lambda: Found '5'."),
    ("boost 5 3 --shrinkage 5", "", "--shrinkage: Found '5'."),
    ("gini 30 70 --reading sideways", "", "no reading is called 'sideways'"),
]


def close_to(value):
    return value if isinstance(value, str | list | None) else pytest.approx(value, abs=5e-5)


@pytest.mark.parametrize(("command", "table", "name", "value"), READ_WHOLE)
def test_one_sensible_reading_is_solved(command, table, name, value):
    assert answers(pasted(command, table))[name] == close_to(value)


@pytest.mark.parametrize(("command", "table", "name", "replies"), ASKED)
def test_readings_that_differ_are_offered(command, table, name, replies):
    command = pasted(command, table)
    found = {option: answers(f"{command} {option}").get(name) for option in offered(command)}
    assert found == {option: close_to(value) for option, value in replies.items()}


@pytest.mark.parametrize(("command", "table", "words"), REFUSED)
def test_what_is_not_understood_is_named(command, table, words):
    assert words in refusal(pasted(command, table))


def test_readings_that_agree_on_what_is_asked_need_no_question():
    command = pasted("rss", "Node  n  Mean  SD / Left  5  12  2 / Right  5  20  3")
    found = answers(f"{command} --ask decrease")
    assert found["rss.decrease"] == 160
    assert "rss.children" not in found


def test_a_headings_synonym_also_names_an_answer():
    assert run("tree leaves=8 deviance=196 n=400 --only 'leaf count'").out == "8\n"


def test_a_header_alone_is_no_table():
    assert "No table or tree was found." in refusal("prune", write("Leaves,RSS\n", "t.csv"))


def test_a_column_of_remarks_can_be_left_out():
    command = pasted("gini", "Node  Yes  No  Remarks / L  80  120  ok / R  20  180  ok")
    assert "--reading without" in offered(command)
    assert answers(f"{command} --reading without")["gini.decrease"] == pytest.approx(0.045)


def test_a_question_shows_the_users_own_figures():
    assert run("gini yes=30 no=70 year=100").err.splitlines() == [
        "impcalc: Is 'year' a class?",
        "  1. Yes: the node holds 30 yes, 70 no and 100 year. Add --reading classes",
        "  2. No: leave out 'year'. Add --reading without",
    ]


def test_a_question_is_about_what_its_readings_differ_in():
    command = pasted("gini", "Node  n  Fraud / A  200  80 / B  200  20 / C  100  70 / D  300  30")
    assert "Are these rival splits?" in run(command).err


def test_trees_are_fitted_to_unknown_columns_only_when_asked():
    assert offered(pasted("bag", "Foo  Bar / 1  5 / 2  9 / 3  8")) == ["--reading table"]
