"""The expected test MSE of a tree or a forest, from its bias and its variance."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from impcalc.core import ensembles
from impcalc.kinds.bag.keys import GivenBias, RepeatedFits
from impcalc.read.keys import Keys
from impcalc.working.blocks import Blocks, say
from impcalc.working.expr import Quantity
from impcalc.working.numbers import Exact
from impcalc.working.solution import Answers, SelfSolving


@dataclass(frozen=True)
class Decomposition(SelfSolving):
    """The expected test MSE at one point. Each subclass has its own way to the bias and the variance."""

    noise: Exact
    title = "Bias and variance"
    headline = ("test_mse", "bias", "model_variance")

    @abstractmethod
    def bias_and_variance(self) -> tuple[Quantity, Quantity]: ...

    @cached_property
    def parts(self) -> dict[str, Quantity]:
        bias, variance = self.bias_and_variance()
        error = ensembles.expected_test_mse(bias, variance, Quantity("Var", self.noise, "noise"))
        return {"test_mse": error, "bias": bias, "model_variance": variance}

    def find_answers(self) -> Answers:
        return {**self.parts}

    def verdict(self) -> Blocks:
        template = "The expected test MSE is {}, with a bias of {} and a variance of {}."
        yield say(template, *self.parts.values(), tone="answer")


@dataclass(frozen=True)
class FromBias(Decomposition):
    """The expected test MSE from a given bias and variance: of one tree, or of the mean of `trees`."""

    bias: Exact
    variance: Exact
    trees: int | None = None
    correlation: Exact = 0

    def bias_and_variance(self) -> tuple[Quantity, Quantity]:
        if self.trees is None:
            return Quantity("Bias", self.bias), Quantity("Var", self.variance)
        return Quantity("Bias", self.bias), ensembles.variance_of_mean(
            self.variance, self.correlation, self.trees
        )

    def opening(self, full: bool = False) -> Blocks:
        if self.trees is not None:
            yield say("The mean of the trees has the bias of one tree, but less variance.")


@dataclass(frozen=True)
class FromFits(Decomposition):
    fits: Sequence[Exact]
    truth: Exact

    def bias_and_variance(self) -> tuple[Quantity, Quantity]:
        mean = ensembles.mean_fit(self.fits)
        return ensembles.bias(mean, self.truth), ensembles.variance_of_fits(self.fits, mean)

    def opening(self, full: bool = False) -> Blocks:
        yield say(
            "The n predictions are taken as equally likely, so their variance divides by n. The true mean "
            "is f."
        )


def read(file: GivenBias | RepeatedFits, keys: Keys) -> Decomposition:
    if isinstance(file, RepeatedFits):
        fits = [
            fit.number()
            for fit in file.fits.items("the prediction from each training set, as in [41, 47, 44]")
        ]
        return FromFits(file.noise, fits, file.truth)
    if (file.rounds is None) != (file.correlation is None):
        raise keys.error(
            "bias", "For a forest, give both 'rounds' and 'correlation'. For one tree, give neither."
        )
    return FromBias(file.noise, file.bias, file.variance, file.rounds, file.correlation or 0)
