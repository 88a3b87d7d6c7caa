"""Fitting a decision's weights and thresholds on labelled claims."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from scipy import sparse
from scipy.optimize import Bounds, minimize
from scipy.special import expit, log_expit

from ...checking.decision import ClaimFeatures, Decision, Fault, Features, Ruling, Weights, summary_features
from ...types import Span

_SHARPNESS = 4.0  # of the soft maximum that stands in for "the worst fault decides"
_BOUND_REACH = 10  # characters between a number and a wrong bound or unit
_SURE = ("conflict", "clash")  # plain code finds these, and in a published headline they are often real
_SIGNS = dict.fromkeys(("entailed", "backed"), -1) | dict.fromkeys(
    ("contradicted", "word", "worst_word", "exact", "exact_above_even", "outdated", "unstated_numbers"), 1
)
Loss = Callable[[np.ndarray], tuple[float, np.ndarray]]
#: A claim's features after no verifier has read it, after the first, and after the second.
Stages = Sequence[ClaimFeatures]


@dataclass(frozen=True)
class Example:
    """A claim's features, with what is known of it. None is unknown."""

    stages: Stages
    wrong: bool | None
    supported: bool | None
    weight: float = 1.0
    set: str = ""
    #: Where the fault is, if that is known, and whether it is "unrelated" or could be of "any" kind.
    spans: Sequence[Span] = ()
    fault: str | None = None
    #: A whole summary has these in the place of `stages`.
    sentences: Sequence[Stages] = ()

    def as_read_by(self, decision: Decision) -> list[ClaimFeatures]:
        count = len(decision.verifiers)
        return [
            stages[1 if count > 1 and not decision.is_doubtful(stages[1]) else count]
            for stages in ([self.stages] if self.stages else self.sentences)
        ]

    def ruled_by(self, decision: Decision) -> Ruling:
        return decision.rule(self.as_read_by(decision), 0.5, summary=bool(self.sentences))

    def to_fit(self, claim: ClaimFeatures) -> list[Fault]:
        """A wrong number or a conflict must be caught as such, since only that fault names what is right."""
        marked = {fault.kind for fault in claim.faults if fault.span and self._is_marked(fault.span)}
        is_exact = not marked.isdisjoint(("number", "conflict"))
        return [fault for fault in claim.faults if not (is_exact and fault.kind == "statement")]

    def suspects(self, fault: Fault) -> bool | None:
        """Whether a possible fault could be the real one. None leaves it out of the fit."""
        if self.wrong and self.fault == "any":
            return True
        if not self.wrong or "unrelated" in (fault.kind, self.fault):
            return bool(self.wrong) and (
                fault.kind == self.fault or (None if self.fault == "unrelated" else False)
            )
        if fault.span is None or not self.spans:
            return True
        return self._is_marked(fault.span, _BOUND_REACH if fault.kind in ("number", "clash") else 0)

    def _is_marked(self, span: Span, reach: int = 0) -> bool:
        return any(start < span[1] + reach and span[0] - reach < end for start, end in self.spans)


@dataclass(frozen=True)
class Fitting:
    #: How firmly weights are held to those that they start from: the inverse variance of a Gaussian prior.
    l2: float = 1.0
    #: For each set, the most of its sound claims that the default threshold may flag.
    false_alarms: Mapping[str, float] = field(default_factory=dict)
    #: For each set, the most of its unsupported claims that may be ticked. The tick's threshold never falls.
    wrong_ticks: Mapping[str, float] = field(default_factory=dict)
    #: From a kind of fault and a feature to whether that weight is fitted.
    is_free: Callable[[str, str], bool] = lambda kind, name: True


def fit_decision(start: Decision, examples: Sequence[Example], fitting: Fitting) -> Decision:
    """Each stage's faults, then its support given those, then whole summaries, and last the ticks."""
    weights = _fit_stage(replace(start, verifiers=start.verifiers[:1]), start.weights, examples, fitting)
    decision = replace(start, weights=weights)
    if start.verifiers[1:]:
        decision = replace(
            decision, second_weights=_fit_stage(decision, start.second_weights, examples, fitting)
        )
    summaries = [example for example in examples if example.sentences]
    decision = replace(decision, summary_weights=_fit_summaries(decision, summaries, fitting))
    return replace(
        decision,
        tick=_tick(decision, start.tick, [example for example in examples if example.stages], fitting),
        summary_tick=_tick(decision, start.summary_tick, summaries, fitting),
    )


def _fit_stage(decision: Decision, start: Weights, examples: Sequence[Example], fitting: Fitting) -> Weights:
    """The weights that hold once all of the decision's verifiers have read a claim."""
    count = len(decision.verifiers)
    staged = [(example, example.stages[count]) for example in examples if example.stages]
    weights = _fit_faults(start, staged, fitting)
    decision = replace(decision, second_weights=weights) if count > 1 else replace(decision, weights=weights)
    return _fit_support(_within_budget(decision, weights, examples, fitting), staged, fitting)


def _fit_summaries(decision: Decision, summaries: Sequence[Example], fitting: Fitting) -> Features:
    """Logistic regression on each summary's least supported sentence."""
    rows, plain = [], replace(decision, summary_weights={})
    for claims in (example.as_read_by(decision) for example in summaries):
        supports = [ruling.support for ruling in plain.rule(claims, 0.5).claims] or [0.0]
        rows.append(("support", summary_features(claims[np.argmin(supports)], min(supports), len(claims))))
    labels, importance = np.array([e.supported for e in summaries]), np.array([e.weight for e in summaries])

    def loss(logits: np.ndarray) -> tuple[float, np.ndarray]:
        return -importance @ log_expit(np.where(labels, logits, -logits)), importance * (
            expit(logits) - labels
        )

    return _minimise(loss, rows, {"support": decision.summary_weights}, Fitting(fitting.l2))["support"]


def _tick(decision: Decision, least: float, examples: Sequence[Example], fitting: Fitting) -> float:
    cuts = (
        _cut([e.ruled_by(decision).support for e in examples if (e.set, e.supported) == (name, False)], share)
        for name, share in fitting.wrong_ticks.items()
    )
    return round(max([least, *cuts]), 4)


def _fit_faults(start: Weights, staged: Sequence[tuple[Example, ClaimFeatures]], fitting: Fitting) -> Weights:
    """Logistic regression on the worst of a claim's suspect faults, and on the worst of its other ones."""
    rows, groups = [], []
    for place, (example, claim) in enumerate(staged):
        for fault in example.to_fit(claim) if example.wrong is not None else ():
            if fault.kind in start and (is_suspect := example.suspects(fault)) is not None:
                rows.append((fault.kind, fault.features))
                groups.append(2 * place + is_suspect)
    keys, group = np.unique(np.array(groups, int), return_inverse=True)
    labels, importance = keys % 2, np.array([staged[key // 2][0].weight for key in keys])

    def loss(logits: np.ndarray) -> tuple[float, np.ndarray]:
        worst = np.full(len(keys), -np.inf)
        np.maximum.at(worst, group, logits)
        shares = np.exp(_SHARPNESS * (logits - worst[group]))
        totals = np.bincount(group, shares)
        worst += np.log(totals) / _SHARPNESS
        errors = importance * (expit(worst) - labels)
        return -importance @ log_expit(np.where(labels, worst, -worst)), (errors / totals)[group] * shares

    return _minimise(loss, rows, start, fitting)


def _fit_support(
    start: Weights, staged: Sequence[tuple[Example, ClaimFeatures]], fitting: Fitting
) -> Weights:
    known = [(example, claim) for example, claim in staged if example.supported is not None]
    faults = Decision(start, second_weights=start)
    sound = np.array([1 - faults.rule_claim(claim, 1).score for _, claim in known]).clip(1e-6, 1 - 1e-6)
    labels, importance = (np.array([getattr(e, name) for e, _ in known]) for name in ("supported", "weight"))

    def loss(logits: np.ndarray) -> tuple[float, np.ndarray]:
        support = sound * expit(logits)
        value = np.where(labels, log_expit(logits), np.log1p(-support))
        return -importance @ value, importance * expit(-logits) * np.where(
            labels, -1, support / (1 - support)
        )

    return _minimise(loss, [("support", claim.features) for _, claim in known], start, fitting)


def _minimise(loss: Loss, rows: Sequence[tuple[str, Features]], start: Weights, fitting: Fitting) -> Weights:
    """`loss` takes a logit for each row, and gives its value and gradient."""
    if not rows:
        return start
    columns: dict[tuple[str, str], int] = {}
    cells = [
        (row, columns.setdefault((kind, name), len(columns)), value)
        for row, (kind, features) in enumerate(rows)
        for name, value in features.items()
    ]
    places, indices, values = np.array(cells, float).T
    table = sparse.csr_array((values, (places.astype(int), indices.astype(int))))
    prior = np.array([start[kind].get(name, 0.0) for kind, name in columns])
    signs = np.array([_sign(*key) for key in columns])
    reach = np.where([fitting.is_free(*key) for key in columns], np.inf, 0)
    lowest = np.where(signs > 0, np.maximum(-reach, np.minimum(-prior, 0)), -reach)
    highest = np.where(signs < 0, np.minimum(reach, np.maximum(-prior, 0)), reach)

    def objective(change: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = loss(table @ (prior + change))
        return value + fitting.l2 * change @ change / 2, table.T @ gradient + fitting.l2 * change

    change = minimize(
        objective, np.zeros(len(prior)), jac=True, bounds=Bounds(lowest, highest), options={"maxiter": 400}
    ).x
    fitted = {kind: dict(weights) for kind, weights in start.items()}
    for (kind, name), weight in zip(columns, (prior + change).round(4).tolist(), strict=True):
        if weight or name in fitted[kind]:
            fitted[kind][name] = weight
    return fitted


def _sign(kind: str, name: str) -> int:
    """Readers' logits are collinear, and unbounded weights would let more doubt lower a score."""
    sign = _SIGNS.get(name.removesuffix("_1").removesuffix("_2"), 0)
    return -sign if kind == "support" else sign


def _within_budget(
    decision: Decision, weights: Weights, examples: Sequence[Example], fitting: Fitting
) -> Weights:
    """A stage's logits fall alike, as if wrong claims were rarer, until no set has too many false alarms."""

    shift = 0.0
    for name, share in fitting.false_alarms.items():
        own_set = (e for e in examples if (e.set, e.wrong) == (name, False))
        sound = [decision.logits(claim) for e in own_set for claim in e.as_read_by(decision)]
        spent = sum(any(fault.kind in _SURE and x >= 0 for fault, x in own) for own in sound)
        worst = [max((x for fault, x in own if fault.kind not in _SURE), default=-1.0) for own in sound]
        shift = max(shift, _cut(worst, max(share - spent / max(len(sound), 1), 0)))
    lowered = {kind: own for kind, own in weights.items() if shift and kind not in (*_SURE, "support")}
    return weights | {k: own | {"bias": round(own.get("bias", 0) - shift, 4)} for k, own in lowered.items()}


def _cut(values: Sequence[float], share: float) -> float:
    """A value that at most `share` of them reach: midway between the last that may and the next."""
    ranked, allowed = sorted(values, reverse=True), int(share * len(values) + 1e-9)
    return float(np.mean(ranked[max(allowed - 1, 0) : allowed + 1])) + 1e-3 if allowed < len(ranked) else 0.0
