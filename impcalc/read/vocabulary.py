"""What the names on a line and the headings of a table mean.

A heading is cut into the longest phrases that are listed below, and is matched whole: `CV error` is a
validation error, but `CV error saved` and `Decrease in RSS` are no errors at all. To add a synonym, add it to
its meaning. Case and punctuation do not matter, and `rate(s)` stands for both spellings.

The other names of a confusion matrix's ratios stand with each ratio, in `core/confusion.py`.
"""

import re
from collections.abc import Collection
from functools import cached_property, lru_cache
from typing import Literal

from impcalc.working.labels import fold, keyword

_WORD = re.compile(r"\d+(?:\.\d+)?%?|[^\W\d_]+|[%#/+]")
_PHRASES: dict[str, list["Meaning"]] = {}  # every name, with all that it can mean
_LONGEST_PHRASE = 5  # words


def words_of(text: str) -> list[str]:
    """The words of a name, whatever parts them: `rel.error`, `Rel error`; `Tree1`, `tree_1`."""
    return _WORD.findall(fold(text).replace("’", "'").replace("'s ", " "))


class Meaning:
    """One thing that a heading can stand for.

    `beside` holds what may qualify it, as `training` does `RSS`. `rest` says what else the heading may hold:
    nothing; an index, as in `Tree 2`; or words of the user's own, as in `Mean severity`.
    """

    def __init__(
        self,
        names: str,
        *beside: "Meaning",
        rest: Literal["nothing", "index", "words"] = "nothing",
        more_is_better: bool = False,
    ) -> None:
        listed = [name.strip() for name in names.split(",")]
        spellings = (name.replace("(s)", ending) for name in listed for ending in ("", "s"))
        self.name = listed[0].replace("(s)", "")  # the one that a message offers
        self.names = {name if name.isascii() and name.isalpha() else _spaced(name) for name in spellings}
        self.beside, self.rest, self.more_is_better = beside, rest, more_is_better
        for name in self.names:
            _PHRASES.setdefault(name, []).append(self)


def _spaced(name: str) -> str:
    return " ".join(_WORD.findall(name) if name.isascii() else words_of(name))


# Words that qualify others

FILLER = Meaning("the, if, of, in, for, each, with, from, at, on, by, as, to, its, that, are, is, was, usd")
JOINING = Meaning("and, or, out of, plus, including, which")
COUNT_OF = Meaning("number of, number with, no of, num of, # of, count of, num, #")
NUMBER = Meaning("number, no, nr, id, #, name, label, index")
PERCENT = Meaning("%, percent, percentage, pct")
THOUSANDS = Meaning("000, 000 s, thousand(s)")
MILLIONS = Meaning("million(s), mm")
TOTAL = Meaning("total(s), grand total, subtotal(s), sub total, sum, all, overall, combined")
AVERAGE = Meaning("mean(s), average(s), avg, ave")
TRAINING = Meaning("training, train, resubstitution, in sample, apparent")
VALIDATION = Meaning(
    "cv, cross validation, cross validated, crossvalidation, validation, test, testing, holdout, hold out, "
    "held out, out of sample, fold cv, fold cross validation"
)
CUMULATIVE = Meaning("cumulative, cum, cumul, running, accumulated")
PER = Meaning("rate(s), per, /, pure premium(s), pp, frequency, freq, severity, loss cost(s), relativity")
DENIAL = Meaning("no, not, non, without, never")
_CHANGE = Meaning("decrease(s), reduction(s), fall, drop, gain(s), improvement(s), improve, change, delta, δ")
_OF_A_TREE = Meaning("tree, subtree, node, leaf, child, t, set, data, sample, classification, estimated")

# Classes and levels

YES = Meaning("yes, y, true, t")
NO = Meaning("no, n, false, f")
POSITIVE = Meaning("positive(s), pos, event(s), 1, +, success, successes")
NEGATIVE = Meaning("negative(s), neg, 0, failure(s)")
# What a model is built to find, and its opposite.
EVENT = Meaning(
    "fraud(s), fraudulent, flagged, lapse(s), lapsed, default(s), defaulted, claim(s), claimed, claimant(s), "
    "hospitalized, "
    "churn, churned, litigated, reopened, sick, disease, diseased, spam, accident(s), death(s), died, "
    "responded, responder(s), cancelled, canceled, surrendered, delinquent, defective",
    COUNT_OF,
)
NON_EVENT = Meaning(
    "honest, legitimate, legit, genuine, valid, renew, renewed, retained, settled, repaid, healthy, "
    "active, alive, closed, normal, safe, persisted, accepted, approved, "
    "in force, claim free, survived, stayed, none, other(s), nonfraud, nonclaim(s), noclaim(s), "
    "renewal, renewing, retention, survival",
    COUNT_OF,
)
THIRD_OUTCOME = Meaning("amended, converted, transferred, pending, suspicious, suspected, denied, withdrawn")
REST = Meaning("other(s), none")
GRADE = Meaning(
    "low, medium, high, good, bad, pass, fail, red, green, blue, minor, moderate, severe", rest="words"
)
LEVEL = Meaning(
    "male(s), female(s), men, women, urban, suburban, rural, north, south, east, west, young, old"
)

# What names a row

INDEX = Meaning(", ".join(map(str, range(1, 21))))
LEAF = Meaning("leaf, terminal node, leaf node, region", NUMBER)
NODE = Meaning(
    "node(s), leaf, leaves, terminal node(s), leaf node, child node(s), child, children, region(s), branch, "
    "group, side, segment",
    NUMBER,
)
NODE_NUMBER = Meaning("node, internal node, inner node", NUMBER)
NAMED_NODE = Meaning("node, leaf, terminal node, child, child node, region, branch, group, r", rest="index")
SIDE = Meaning("left, right", NODE)
PARENT = Meaning(
    "parent, root, before, before split, before the split, top node, original, unsplit, "
    "full data, whole, entire",
    NODE,
    _OF_A_TREE,
)
SPLIT = Meaning("split(s), candidate(s), candidate split(s), proposed split(s), option, proposal", NUMBER)
NAMED_SPLIT = Meaning("split, candidate, candidate split, option, proposal", rest="index")
CLASS = Meaning("class, classes, category, outcome, response, actual, target, status, result", NUMBER)
NAMED_CLASS = Meaning("class", rest="index")
TREE = Meaning(
    "tree(s), b, round, iteration, model, stump, bootstrap, bootstrap sample, sample, step", NUMBER
)
SUBTREE = Meaning("tree(s), subtree(s), model, strategy, candidate, option, row, name, t", NUMBER)
ROW_NUMBER = Meaning("id, #, i, no, number, obs, observation, row, rownames, unnamed 0, index, tree", NUMBER)
ROW = Meaning(
    "id, #, i, no, number, obs, observation(s), row, record, case, point, policy, policyholder, risk, claim, "
    "customer, driver, insured, person, patient, applicant, account, member, individual, name, loan",
    NUMBER,
)
NAMED_ROW = Meaning("obs, observation, row, record, case, point, policy, claim, risk, x", rest="index")
PREDICTOR = Meaning("predictor(s), variable(s), var, feature(s), split on, attribute, factor", SPLIT, NUMBER)
COMMON_PREDICTOR = Meaning(
    "x, age, income, credit, territory, zone, gender, sex, mileage, tenure, "
    "model year, vehicle weight, years licensed",
    rest="words",
)

# What stands in a question beside its figures, and is no class, tree or observation.
ASIDE = Meaning(
    "year, date, page, question, problem, exercise, note(s), comment(s), source, code, id", NUMBER
)

CAPTION = Meaning("table, exhibit, figure, question, problem", rest="index")
COMPARING = Meaning("under, over, below, above, than, up to, at least, at most", rest="words")
CLASS_NOUN = Meaning("class, category")  # which stands before a class's name
RISK_NOUN = Meaning("risk")  # and after one
# Words that show a run of bare words to be no list of classes.
MODIFIER = Meaning("not, non, very, total, partial, two, three, four, five, six, seven, eight, nine, ten")
MEMBERSHIP = Meaning("leaf, node, terminal node, leaf node, child, child node", NUMBER)

# A node's figures

SIZE = Meaning(
    "n, size, total(s), count, observations, obs, rows, records, sample size, samples, points, policies, "
    "policy count, policyholders, exposure(s), insureds, risks, drivers, customers, people, persons, lives, "
    "members, patients, students, applicants, applications, accounts, loans, quotes, employees, homes, "
    "vehicles, cars, contracts, individuals, number, weight, sample, portfolio, population, all, overall",
    _OF_A_TREE,
    TRAINING,
)
PLAIN_SIZE = Meaning(
    "n, size, total(s), count, number, observations, obs, rows, policies, exposure(s), sample size", SIZE
)
# A size beside `Fraudulent`, but a class beside `Policies` or `No claims`.
MAYBE_SIZE = Meaning("claims, cases, accidents, losses, claim count", TOTAL)
FREQUENCY = Meaning(
    "count, freq, frequency, times, n, number, observations, obs, rows, records, policies, policyholders"
)
SHARE = Meaning(
    "p, share(s), proportion(s), prop, fraction, probability, prob, pr, p hat, phat, rate, %, percent, "
    "percentage, pct",
    rest="words",
)
GINI = Meaning("gini, gini index, gini impurity, g", _OF_A_TREE)
ENTROPY = Meaning("entropy, cross entropy", _OF_A_TREE)
ERROR_RATE = Meaning(
    "error rate(s), misclassification rate(s), classification error, classification error rate, "
    "misclassification error, misclassification error rate",
    _OF_A_TREE,
    TRAINING,
    AVERAGE,
)
IMPURITY = Meaning("impurity", _OF_A_TREE, TRAINING, TOTAL)
MEAN = Meaning("mean, average, avg, ybar, y bar, ȳ", rest="words")
SUM = Meaning("sum, σy, σ y", rest="words")
SQUARED = Meaning("squares, squared, sq, y 2, σy 2, σ y 2, sumsq, sumsquares")
SUM_OF_SQUARES = Meaning("sumsq, squares, squared, sq, y 2, σy 2, σ y 2", SUM, rest="words")
RSS = Meaning(
    "rss, sse, ssr, residual sum of squares, sum of squared errors, sum of squared residuals, "
    "sum of squared deviations, error sum of squares",
    _OF_A_TREE,
    TRAINING,
    TOTAL,
)
SD = Meaning("sd, s d, std, stdev, std dev, standard deviation, sigma, σ", _OF_A_TREE)
VARIANCE = Meaning("variance, var, sigma 2, σ 2, sigma squared", _OF_A_TREE)
VALUES = Meaning("value(s), response(s), observations, y, y values, data, losses, claims", _OF_A_TREE)
PREDICTION = Meaning("prediction, predicted, fitted, predicted value, fitted value, yhat, ŷ", _OF_A_TREE)
PREDICTED_CLASS = Meaning("prediction, predicted, predicted class, majority, majority class", _OF_A_TREE)
DEGREES_OF_FREEDOM = Meaning("df, degrees of freedom")
MEAN_DEVIANCE = Meaning("mean deviance, residual mean deviance")
LEVELS = Meaning("levels, categories, q")
DISTINCT = Meaning("distinct, distinct values")

# A table of observations

RESPONSE = Meaning("y, yi, response, target, actual, observed, outcome, class, label, truth", NUMBER)
AMOUNT = Meaning(
    "loss, losses, total loss, total losses, claim(s), claim count(s), "
    " claim size, claim amount, amount(s), paid, incurred, cost(s), "
    "severity, frequency, pure premium(s), pp, loss cost(s), loss ratio(s), lr, rate(s)",
    TOTAL,
    AVERAGE,
    PER,
    rest="words",
)
ACTUAL = Meaning("actual(s), observed, true, truth, y, yi, response, target, outcome", rest="words")
PREDICTED = Meaning(
    "predicted, prediction(s), pred, expected, fitted, estimate(s), estimated, modeled, modelled, forecast, "
    "yhat, y hat, ŷ, score(s), probability, probabilities, prob(s), p, pr, phat, p hat, s",
    rest="words",
)
PROBABILITY = Meaning(
    "probability, probabilities, prob(s), p, pr, phat, p hat, score(s)", PREDICTED, rest="words"
)

# Pruning

LEAVES = Meaning(
    "leaves, leafs, terminal node(s), leaf nodes, leaf count, size, tree size",
    _OF_A_TREE,
    Meaning("branch, below"),
)
ALL_NODES = Meaning("nodes", TOTAL, _OF_A_TREE)
SPLITS = Meaning("splits, nsplit, internal nodes, inner nodes", _OF_A_TREE)
RELATIVE_ERROR = Meaning("rel error, relative error, relerror, rel", TRAINING)
MSE = Meaning("mse, mean squared error, mean square error", _OF_A_TREE, TRAINING, AVERAGE)
DEVIANCE = Meaning("deviance, dev, residual deviance", _OF_A_TREE, TRAINING, TOTAL)
RATE = Meaning("rate(s)", TRAINING)
ERRORS = Meaning(
    "errors, misclassified, misclassification(s), misclass, wrong, incorrect, incorrectly classified",
    _OF_A_TREE,
    TRAINING,
    SIZE,
)
CORRECT = Meaning("correct, correctly classified", SIZE)
VERDICT = Meaning("correct, correctly classified, incorrect, misclassified, wrong", Meaning("prediction"))
ERROR = Meaning(
    "error, err, loss, losses, total loss, risk, r, training, train", _OF_A_TREE, TRAINING, TOTAL, AVERAGE
)
ACCURACY = Meaning("accuracy, r 2, r squared, auc, auroc", _OF_A_TREE, TRAINING, AVERAGE, more_is_better=True)
_REGRESSION_LOSSES = (RSS, RELATIVE_ERROR, MSE, DEVIANCE)
LOSSES = (*_REGRESSION_LOSSES, ERROR_RATE, RATE, ERRORS, ERROR, IMPURITY, GINI, ENTROPY, ACCURACY)
_OF_VALIDATION = (*LOSSES, AVERAGE, TOTAL, _OF_A_TREE, Meaning("k, 5, 10, rmse"))
XERROR = Meaning("xerror")
VALIDATION_ERROR = Meaning(", ".join(sorted(VALIDATION.names)), XERROR, *_OF_VALIDATION)
STANDARD_ERROR = Meaning(
    "se, s e, xstd, stderr, std, standard error, std error, std err", VALIDATION, *LOSSES
)
FOLD = Meaning("fold(s)", NUMBER)
NAMED_FOLD = Meaning("fold", VALIDATION, *LOSSES, rest="index")
ALPHA = Meaning(
    "alpha, α, lambda, λ, penalty, tuning parameter, complexity parameter, cost complexity parameter"
)
K = Meaning("k")  # α, as R's cv.tree calls it
CP = Meaning("cp", ALPHA)
PENALIZED = Meaning("cost, cost complexity, penalized, penalised", TOTAL, *LOSSES)
AS_LEAF = Meaning("node, parent, before, as leaf, as a leaf, collapsed, pruned, before split", *LOSSES)
BRANCH = Meaning("branch, below, children, after, after split, r tt, r t t", _OF_A_TREE, TOTAL, *LOSSES)
ONE_SPLIT = Meaning("children, after, after split")
CHILDREN = Meaning("children, splits into, child nodes")

# Ensembles

OUTPUT = Meaning(
    "output(s), prediction(s), predicted, pred, value(s), vote(s), estimate(s), class, fitted",
    _OF_A_TREE,
    Meaning("b"),
)
NAMED_TREE = Meaning(
    "tree, t, model, round, stump, bag, sample, bootstrap, bootstrap sample, pred, prediction, iteration",
    OUTPUT,
    rest="index",
)
TREE_FUNCTION = Meaning("f", Meaning("x, hat"), rest="index")
NEXT_TREE = Meaning("tree(s), stump, leaf, output(s)", OUTPUT, Meaning("new, next, residual(s)"))
VOTE = Meaning("vote(s), class, predicted class, prediction(s), predicted", _OF_A_TREE)
VOTES = Meaning("votes, trees, trees voting, forest, ensemble, models", TOTAL)
_OF_A_BAG = Meaning(", ".join(["tree(s), observations, obs, rows, bootstrap", *INDEX.names]))
IN_BAG = Meaning(
    "in bag, inbag, in sample, bag(s), sample(s), sampled, bootstrap sample(s), drawn, included, used",
    _OF_A_BAG,
    ROW,
)
OUT_OF_BAG = Meaning(
    "oob, out of bag, outofbag, left out, not in bag, omitted, excluded", _OF_A_BAG, IN_BAG, ROW
)
OUT_OF_BAG_ERROR = Meaning("oob, out of bag", *LOSSES)
START = Meaning(
    "start, starting, initial, current, previous, prior, old, f, f 0, prediction, predicted, fitted, mean, "
    "intercept",
    OUTPUT,
    Meaning("x, hat, model"),
)
RESIDUAL = Meaning("residual(s), resid, r, r 0", START)
DECREASE = Meaning(
    ", ".join([*sorted(_CHANGE.names), "importance, influence, total"]), *LOSSES, TOTAL, AVERAGE, SPLIT
)
CHILD_TOTAL = Meaning("rss, sse, deviance", SIDE, NODE)
# What describes a whole tree, and so is no predictor: in any heading, and as a whole one.
TREE_MEASURE = Meaning(
    "error, ss, tss, accuracy, splits, leaves, terminal nodes, tree depth, tree size, tree weight"
)
TREE_FIGURE = Meaning(
    "n, observations, obs, rows, sample size, nodes, root, root node, before, after, residual(s), "
    "cumulative, prediction, shrinkage, learning rate, all predictors, all variables, baseline, "
    "unpermuted",
    TOTAL,
    TRAINING,
    VALIDATION,
)
LEFT = Meaning("left, yes, true, below, then, if yes, if true", OUTPUT, NODE)
RIGHT = Meaning("right, no, false, above, otherwise, else, if no, if false", OUTPUT, NODE)
PREVIOUS = Meaning("previous, last, old", OUTPUT, TREE)
UPDATED = Meaning("updated, new", OUTPUT, TREE)
ITERATIONS = Meaning("iteration(s)", OUTPUT)
BURN_IN = Meaning("burn in, burnin, l", ITERATIONS)
BIAS = Meaning("bias")
NOISE = Meaning("noise, irreducible, irreducible error", VARIANCE)
FITS = Meaning("fits, predictions")
TRUTH = Meaning("truth, true, true mean, true value")
BELOW = Meaning("below")
CONDITION = Meaning("split, splitting, condition(s), rule(s)")
CUT = Meaning("cut, cutpoint, cut point, cutoff, threshold, split point, split value")
POSITION = Meaning("split, node, step, rank, depth, order, level", NUMBER)

# Scores

MODEL = Meaning(
    "model, glm, gbm, gam, xgboost, tree, forest, random forest, rf, boost, boosting, boosted, bagging, "
    "bagged, logistic, current, proposed, old, new, challenger, champion, a, b",
    rest="words",
)
CELL_COST = Meaning("cost, c")
POPULATION = Meaning("population, policy, book, portfolio")
LOSS = Meaning("loss, losses, total loss, total losses, claim(s)")
METHOD = Meaning("model, classifier, method", NUMBER)
BIN = Meaning(
    "bin(s), bucket(s), decile(s), quantile(s), quintile(s), quartile(s), vigintile(s), percentile(s), "
    "tercile(s), band, tier",
    NUMBER,
    rest="words",
)
SORT_RATIO = Meaning("sort ratio, ratio, sort", MODEL, PER, PREDICTED, AVERAGE, rest="words")
EXPOSURE = Meaning(
    "exposure(s), weight(s), cars, vehicles, years, car years, house years", TOTAL, rest="words"
)
PREMIUM = Meaning("premium(s), prem", TOTAL, rest="words")
LOSS_RATIO = Meaning("loss ratio(s), lr", rest="words")
THRESHOLD = Meaning("threshold, cutoff, cut off, cut, cutpoint", PROBABILITY)
AUROC = Meaning("auroc, auc, area under the roc curve, roc auc")
NORMALIZED_GINI = Meaning("normalized gini, normalised gini, gini, gini index, gini coefficient")
LORENZ_AREA = Meaning("lorenz area, area under the lorenz curve")

# A printed confusion matrix, and a leaf of an outline

ACTUAL_SIDE = Meaning("actual(s), actually, true, truth, observed, obs, reference, real, reality")
PREDICTED_SIDE = Meaning("predicted, predict, prediction(s), pred, yhat, y hat, classified, fitted, forecast")
DECISION = Meaning("flagged, investigated")
MARGIN = Meaning(", ".join(sorted(TOTAL.names)), Meaning("row, column"))
ROW_ERROR = Meaning("error(s), err, error rate(s)", Meaning("class"))
LEAF_ROWS = Meaning("observation, row, record, case, point, players", TRAINING)

DERIVED = Meaning("log, ln, ratio, difference, residual(s), resid, rank, minus, odds, median, max, min")
REVERSED_CODE = Meaning("1 riskiest, 1 highest, 1 worst, 1 no, 0 yes")  # as in `Claim (0 = yes)`
_FITS_AND_SPREADS = (SD, VARIANCE, RSS, MSE, DEVIANCE, ERROR_RATE)
_TRANSFORMS = (_CHANGE, CUMULATIVE, SQUARED, DERIVED, REVERSED_CODE)
# Where a heading may hold the user's own words, these are never among them: they change what it measures.
TELLING = (*_TRANSFORMS, *_FITS_AND_SPREADS, ACTUAL_SIDE, PREDICTED_SIDE, Meaning("error(s), expected"))

# What is worked out, and so is never the name of a class or of a predictor.
FIGURES = (
    *(*_FITS_AND_SPREADS, GINI, ENTROPY, IMPURITY, ERRORS, CORRECT, SUM_OF_SQUARES, DEGREES_OF_FREEDOM),
    *(CP, VALIDATION_ERROR, STANDARD_ERROR, OUT_OF_BAG_ERROR, LEVELS, DISTINCT),
    Meaning("tp, fp, fn, tn, true positive(s), false positive(s), false negative(s), true negative(s)"),
    Meaning("mean, sum, leaves, alpha, α, lambda, λ"),
)

# The figures that set up a problem, by their keys. Each may be typed as NAME=VALUE.
SETTINGS = {
    "alpha": Meaning(", ".join([ALPHA.name, *ALPHA.names, "a"])),
    "base": Meaning("base, log, log base, logarithm"),
    "bins": Meaning("bins, buckets, groups, quantiles"),
    "correlation": Meaning("rho, ρ, correlation, corr, r"),
    "cp": CP,
    "max_depth": Meaning("depth, max depth, maxdepth"),
    "measure": Meaning("measure, criterion"),
    "mtry": Meaning("m, mtry, considered, tried, predictors considered, predictors tried"),
    "p": Meaning("p, predictors, features, variables"),
    "root_error": Meaning("root, root error, root node error"),
    "rounds": Meaning("trees, b, rounds, ntree(s), n trees, iterations"),
    "rows": Meaning("n, rows, obs, observations, records, policies, policyholders, sample size", TRAINING),
    "shrinkage": Meaning("lambda, λ, shrinkage, learning rate, rate, lr, eta, shrink, nu"),
    "splits": Meaning("d, splits, interaction depth"),
    "strong": Meaning("strong, k, important, given predictors"),
    "target": Meaning("target, response"),
    "threshold": THRESHOLD,
    "variance": VARIANCE,
}
_UNITS = (PERCENT, THOUSANDS, MILLIONS)

# A data set's columns, and the rows that sum it up

SURE_RESPONSE = Meaning("y, yi, y i, response, target, outcome, response variable, target variable")
PRICE = Meaning("price")
ROW_LABEL = Meaning("id, #, obs, observation, row, rownames, unnamed 0, tree", NUMBER, Meaning("num"))
IDENTIFIER = Meaning("id, no, nr, num, nbr, number, #, key, ref")
# With distinct whole numbers, a column of such a name identifies rows.
NUMBERED_THING = Meaning(
    "pol, policy, policyholder, customer, client, account, member, patient, record, case, obs, observation, "
    "row, day, index, serial, claimid, claimno"
)
SUBJECT = Meaning(
    "claimant, subject, sample, item, holder, player, student, employee, car, house, "
    "home, building, property, farm, vessel, boat, ship, vehicle, fleet, firm, company, business, "
    "employer, store, "
    "shop, warehouse, site, contract, annuitant, borrower, traveller, traveler, worker, household, user"
)
QUANTITY = Meaning("score, size, class, level, rating, duration, experience, term, time, year, grade, tier")
TREE_COLUMN = Meaning("tree, t", NUMBER, rest="index")
TEST_SHEET = Meaning("test, testing, holdout, hold out, held out, heldout")
SUBTOTAL = Meaning("subtotal(s), sub total, grand total")
TOTAL_AS_LEVEL = Meaning("total loss, total losses, total disability, total theft, all risk(s), all peril(s)")
BESIDE_A_STATISTIC = Meaning("of, for, grand")
MEDIAN = Meaning("median")
MINIMUM = Meaning("min, minimum")
MAXIMUM = Meaning("max, maximum")
ROW_COUNT = Meaning("count")
SD_ROW = Meaning(", ".join([*sorted(SD.names), "st dev, stddev, stdevp, stddevp, std deviation"]))
VARIANCE_ROW = Meaning("variance, var, varp")


class ParsedHeading:
    """A name as it was typed, and the phrases that it is made of."""

    def __init__(self, text: str) -> None:
        self.text = text.strip()

    @cached_property
    def phrases(self) -> list[str]:
        if self.text[:1] == self.text[-1:] == "|" and self.text.strip("| ").lower()[:1] == "t":
            return ["leaves"]  # ISLR's |T|, whose bars are no words
        words, found = words_of(self.text), []
        while words:
            starts = (words[:length] for length in range(_LONGEST_PHRASE, 1, -1))
            phrase = next((start for start in starts if " ".join(start) in _PHRASES), words[:1])
            found.append(" ".join(phrase))
            words = words[len(phrase) :]
        return found

    def has(self, *meanings: Meaning) -> bool:
        """Whether any part of the heading is a name for one of these."""
        return any(phrase in meaning.names for meaning in meanings for phrase in self.phrases)

    def means(self, *meanings: Meaning) -> bool:
        """Whether the whole heading stands for one of these."""
        return any(self.has(meaning) and self._is_only(meaning) for meaning in meanings)

    @property
    def more_is_better(self) -> bool:
        return any(meaning.more_is_better for phrase in self.phrases for meaning in _PHRASES.get(phrase, ()))

    def _is_only(self, meaning: Meaning) -> bool:
        known = (meaning, *meaning.beside, FILLER, COUNT_OF, *_UNITS)
        if meaning.rest == "index":
            others = [phrase for phrase in self.phrases if phrase != self.index]
            return bool(self.index) and self.has(meaning) and not _besides(others, known)
        rest = _besides(self.phrases, known)
        return not rest or (meaning.rest == "words" and _besides(rest, TELLING) == rest)

    @cached_property
    def index(self) -> str:
        """The 2 of `Tree 2 output`, or the A of `Node A`. Empty where there is none."""
        numbers = [phrase for phrase in self.phrases if phrase.isdigit() and not self.text[0].isdigit()]
        last = self.text.rpartition(" ")[2] if len(self.phrases) > 1 else ""
        is_letter = (len(last) == 1 and last.isupper()) or (last.isupper() and set(last) <= set("IVX"))
        return numbers[0] if len(numbers) == 1 else last.lower() if is_letter else ""

    def without(self, *meanings: Meaning) -> str:
        """The heading in its own spelling, less these names: `Model A predicted` is then `Model A`."""
        names = {
            word for phrase in self.phrases for word in phrase.split() if not _besides([phrase], meanings)
        }
        words = re.findall(r"[^\W_]+", self.text)
        return " ".join(word for word in words if not set(words_of(word)) <= names)


def _besides(phrases: list[str], meanings: tuple[Meaning, ...]) -> list[str]:
    return [phrase for phrase in phrases if not any(phrase in meaning.names for meaning in meanings)]


@lru_cache(maxsize=4096)
def heading(text: str) -> ParsedHeading:
    return ParsedHeading(text)


def means(text: str, *meanings: Meaning) -> bool:
    return heading(text).means(*meanings)


def is_known(text: str, with_own_words: bool = False) -> bool:
    """Whether the whole of a name has some meaning; unless `with_own_words`, by known words alone."""
    name = heading(text)
    meanings = [meaning for phrase in name.phrases for meaning in _PHRASES.get(phrase, ())]
    are_known = all(phrase in _PHRASES or phrase == name.index for phrase in name.phrases)
    return (with_own_words or are_known) and name.means(*(each for each in meanings if each is not FILLER))


def usual_name(text: str) -> str:
    """The name that answers use for a figure: `leaves` for `Terminal nodes`. Other text stays as it is."""
    figures = (LEAVES, RSS, MSE, GINI, ENTROPY, ERROR_RATE, ALPHA, AUROC)
    return next((meaning.name for meaning in figures if _spaced(fold(text)) in meaning.names), text)


def setting_named(name: str, keys: Collection[str]) -> str | None:
    """The one of these keys that a name stands for: itself, or a book's word for it."""
    if keyword(name) in keys:
        return keyword(name)
    return next((key for key in keys if key in SETTINGS and means(name, SETTINGS[key])), None)
