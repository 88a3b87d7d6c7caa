"""Status, score and support follow from the readers' answers and the decision's weights, and nothing else."""

import json
import math

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spacy_poshan import PoshanError
from spacy_poshan.checking.decision import Decision
from spacy_poshan.checking.decision_file import load_decision, save_decision

BODY = (
    "The mayor, Edda Johnson, has banned cars from the old town, she said on Monday. Cyclists were pleased. "
    "Traders fear that shoppers will go elsewhere, and have asked for a free bus."
)
CLAIM = "Mayor bans cars from old town"
logits = st.floats(-8, 8)


def expit(logit):
    return 1 / (1 + math.exp(-logit))


@pytest.mark.parametrize(
    ("entailed", "contradicted", "status"),
    [(4, -4, "supported"), (1, -4, "unverified"), (-4, -4, "unverified"), (-4, 1, "contradicted")],
)
def test_score_and_support_are_the_fitted_probabilities(stubbed, entailed, contradicted, status):
    verdict = stubbed({CLAIM: (entailed, contradicted)})(CLAIM, BODY)
    assert verdict.status == status
    assert verdict.score == pytest.approx(expit(contradicted), abs=1e-4)
    assert verdict.support == pytest.approx(expit(entailed) * expit(-contradicted), abs=2e-4)


@settings(
    max_examples=60, deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck)
)
@given(logits, logits, st.floats(0.01, 0.99), st.floats(0.01, 0.99), st.booleans())
def test_the_status_follows_the_two_thresholds(stubbed, entailed, contradicted, threshold, tick, strict):
    check = stubbed({CLAIM: (entailed, contradicted, "bans", "banned")}, tick=tick)
    plain, verdict = check(CLAIM, BODY), check(CLAIM, BODY, threshold=threshold, strict=strict)
    status = (
        "contradicted" if plain.score >= threshold else "supported" if plain.support >= tick else "unverified"
    )
    assert (verdict.status, verdict.support) == (status, plain.support)
    assert verdict.score == (max(plain.score, round(1 - plain.support, 4)) if strict else plain.score)
    assert (verdict.label == "congruent") == (
        status == "supported" or (status == "unverified" and not strict)
    )
    statuses = {finding.status for finding in verdict.findings}
    assert (statuses == {"supported"}) == (status == "supported")
    assert ("contradicted" in statuses) == (status == "contradicted")


def test_no_word_of_the_article_vetoes_a_tick(stubbed):
    verdict = stubbed({CLAIM: (6, -6)})(CLAIM, BODY.replace("were pleased", "revised a false map"))
    assert verdict.status == "supported"


def test_a_conflict_scores_what_its_weights_say(stubbed):
    claim = "Mayor Jonson bans cars"
    verdict = stubbed({claim: (6, -6)})(claim, BODY, threshold=0.9)
    assert (verdict.status, verdict.score) == ("contradicted", round(expit(4), 4))


def test_a_full_stop_reaches_no_reader(stubbed):
    check = stubbed({})
    for claim in (f"{CLAIM}.", f"{CLAIM}. ", "Cars banned in U.S.", "Mayor bans cars..."):
        check(claim, BODY)
    assert check.verifiers[0].seen == [CLAIM, CLAIM, "Cars banned in U.S.", "Mayor bans cars..."]


def test_a_second_verifier_reads_only_the_doubtful_claims_and_then_decides(stubbed):
    first = {"Cars banned": (7, -7), "Cars welcomed": (-7, 7), CLAIM: (2, -2)}
    second = {"statement": {"contradicted_2": 1.0}, "support": {"entailed_2": 1.0}}
    check = stubbed(first, {CLAIM: (-3, 3)}, second_weights=second, doubt=(0, 0.99), sure_support=0.95)
    assert [check(claim, BODY).status for claim in first] == ["supported", "contradicted", "contradicted"]
    assert check.verifiers[1].seen == [CLAIM, CLAIM.replace("bans", "allows")]  # and its one repair


def test_the_worst_sentence_decides_a_summary(stubbed):
    check = stubbed({"Cars are banned": (5, -5), "Traders are glad": (-5, 2)})
    verdict = check("Cars are banned. Traders are glad.", BODY, summary=True)
    assert (verdict.findings[0].text, verdict.findings[0].status) == ("Cars are banned", "supported")
    assert (verdict.status, verdict.score) == ("contradicted", round(expit(2), 4))


def test_a_summary_is_another_storys_only_if_every_sentence_is(stubbed):
    check = stubbed({}, foreign=("volcano", "ash"))
    assert check("A volcano erupted. Its ash spread.", BODY, summary=True).reason == "unrelated"
    assert check("A volcano erupted. Cars are banned.", BODY, summary=True).status == "unverified"


def test_a_source_that_is_silent_contradicts_nothing(stubbed):
    check = stubbed({"A volcano erupted": (-5, 5), "Cars rule the old town": (-5, 5)}, foreign=("volcano",))
    assert check("A volcano erupted", BODY).status == "contradicted"
    assert check("A volcano erupted", BODY, is_source=True).status == "unverified"
    assert check("Cars rule the old town", BODY, is_source=True).status == "contradicted"


@pytest.mark.parametrize(
    ("answer", "status"), [((-5, -5), "not_checked"), ((5, -5), "supported"), ((-5, 5), "contradicted")]
)
def test_a_teaser_that_settles_nothing_is_not_checked(stubbed, answer, status):
    verdict = stubbed({CLAIM: answer}, foreign=("Mayor",))(CLAIM, "Drivers must now walk.")
    assert (verdict.status, verdict.notice is None) == (status, status != "not_checked")


def test_a_decision_is_saved_whole_and_a_later_one_is_refused(tmp_path):
    decision = Decision({"support": {"bias": 1.5}}, ["a", "b"], 0.7, {"support": {}}, [0.0, 0.9], 0.8)
    save_decision(decision, path := tmp_path / "decision.json")
    assert load_decision(path) == decision
    path.write_text(json.dumps(json.loads(path.read_text()) | {"features_version": 99}))
    with pytest.raises(PoshanError, match="upgrade"):
        load_decision(path)


SUMMARY = {"summary_weights": {"support": 1.0, "sentences": 2.0}, "summary_tick": 0.7}
FERRY = (
    "The Skerry ferry will add a night sailing in June, the council said. Its fares will stay as they are."
)


def test_a_summary_has_its_own_bar_which_allows_for_its_length(stubbed):
    first, second = "The ferry will add a sailing", "Fares will stay put"
    check = stubbed({first: (0.5, -9), second: (6, -9)}, **SUMMARY)
    assert check(first, FERRY).status == check(first, FERRY, summary=True).status == "unverified"
    whole = check(f"{first}. {second}.", FERRY, summary=True, strict=True)
    assert (whole.label, whole.status) == ("congruent", "supported")
    assert whole.support == pytest.approx(0.868, abs=0.002)


def test_words_that_the_source_lacks_cost_a_summary_its_tick_and_not_a_headline(stubbed):
    kept, added = "The ferry will add a sailing", "The ferry will add a free luxury sailing"
    check = stubbed({kept: (2, -9), added: (2, -9)}, summary_weights={"support": 1.0, "missing_words": -3.0})
    assert check(added, FERRY).status == check(kept, FERRY, summary=True).status == "supported"
    assert check(added, FERRY, summary=True).status == "unverified"


def test_a_summarys_bar_never_lifts_a_flag(stubbed):
    first, second = "The ferry will drop a sailing", "Fares will stay put"
    check = stubbed({first: (3, 0.2), second: (6, -9)}, **SUMMARY)
    whole = check(f"{first}. {second}.", FERRY, summary=True)
    assert whole.status == "contradicted"
    assert whole.support <= 1 - whole.score + 1e-9
