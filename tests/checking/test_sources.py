"""A list of sources as the body."""

import json
from dataclasses import dataclass

import pytest

import spacy_poshan
from spacy_poshan.checking.checker import Checker
from spacy_poshan.checking.decision import Decision
from spacy_poshan.checking.verifier.inference import Entailment
from spacy_poshan.render.cards import card_html
from spacy_poshan.types import CheckOptions, Story
from spacy_poshan.words import stems

GLASS = (
    "Norrby Glass will close its furnace in March, it said on Monday. It employs 210 people. "
    "Shares fell 4 percent after the news, and orders have been weak for two years."
)
FERRY = (
    "Skerry Ferries will add a night sailing in June, the company said on Friday. It employs 85 people. "
    "Shares fell 9 percent, since fuel has become dearer. Tickets will stay free for children."
)


@dataclass
class LiteralVerifier:
    """Bears out a claim if the article has all of its words."""

    def read(self, claims):
        found = ({*stems(claim.text)} <= {*stems(article.body)} for claim, article in claims)
        return [Entailment(6 if is_there else -6, -6, [0], {}, {}) for is_there in found]


@pytest.fixture
def check(checker):
    literal = Checker(checker.reader, Decision({"support": {"entailed_1": 1.0}}), [LiteralVerifier()])
    options = CheckOptions(summary=True)
    return lambda text, body=(GLASS, FERRY): literal.check_valid([Story(text, "").with_body(body)], options)[
        0
    ]


@pytest.mark.parametrize(
    ("summary", "sources"),
    [
        ("Skerry Ferries will add a sailing. Norrby Glass will close its furnace.", [1, 0]),
        ("Skerry Ferries will add a sailing [2]. It employs 85 people.", [1, 1]),
        ("[1] Norrby Glass will close its furnace.\n[2] Skerry Ferries will add a sailing.", [0, 1]),
        ("## Norrby Glass\n- It employs 210 people.\n## Skerry\n- It employs 85 people.", [0, 1]),
        ("## Norrby\n- Skerry Ferries will add a sailing.\n- It employs 85 people.", [1, 1]),
        ("Norrby Glass will close its furnace. Tickets will stay free for children.", [0, 1]),
        ("Norrby Glass employs 210 people, while Skerry Ferries employs 85 people [1][2].", [0, 1]),
        ("Norrby Glass employs 210 people [1], and Skerry Ferries employs 85 people [2].", [0, 1]),
    ],
)
def test_each_claim_is_borne_out_by_its_own_source(check, summary, sources):
    verdict = check(summary)
    assert verdict.status == "supported"
    statements = [finding for finding in verdict.findings if finding.kind == "statement"]
    assert [finding.explanation for finding in statements] == [
        f"source [{at + 1}] bears this out" for at in sources
    ]
    for finding in verdict.findings:
        assert summary[finding.start : finding.end] == finding.text
        assert all((GLASS, FERRY)[e.source][e.start : e.end] == e.text for e in finding.evidence)


def test_a_summarys_own_bar_chooses_among_the_sources(checker):
    class OnlyTheGlassworks:
        def read(self, claims):
            return [
                Entailment(1 if "Norrby" in article.body else -6, -6, [0], {}, {}) for _, article in claims
            ]

    decision = Decision({"support": {"entailed_1": 1.0}}, tick=0.9, summary_weights={"support": 1.0})
    story = Story("Shares fell, the company said.", "").with_body((GLASS, FERRY))
    stubbed = Checker(checker.reader, decision, [OnlyTheGlassworks()])
    assert stubbed.check_valid([story], CheckOptions(summary=True))[0].status == "supported"
    assert stubbed.check_valid([story])[0].status == "unverified"


@pytest.mark.parametrize(
    "summary",
    [
        "Norrby Glass employs 85 people.",
        "Norrby Glass will close its furnace. It employs 85 people.",
        "Norrby Glass will close its furnace. The company will add a night sailing.",
        "Norrby Glass will close its furnace. Shares fell 9 percent.",
        "Norrby Glass will close its furnace [2].",
        "Norrby Glass employs 210 people [1]. According to [1], Skerry Ferries will add a sailing.",
        "- Source 1: Norrby Glass employs 210 people.\n- Source 1: Skerry Ferries will add a sailing.",
        "Skerry Ferries will add a sailing [1].\n\nSources:\n[1] Wire\n[2] Paper",
        "## Norrby Glass\n- Tickets will stay free for children.",
        "Norrby Glass employs 210 people [2], and Skerry Ferries employs 85 people [1].",
    ],
)
def test_one_source_does_not_bear_out_a_claim_about_another(check, summary):
    assert check(summary, f"{GLASS} {FERRY}").status == "supported"
    assert check(summary).status == "unverified"


def test_a_citation_of_no_source_passes_nothing(check):
    verdict = check("Norrby Glass will close its furnace [3].")
    assert (verdict.status, verdict.notice) == (
        "not_checked",
        "the summary cites [3], and no such source can be read",
    )


def test_an_empty_source_keeps_its_place(check):
    assert check("It employs 85 people [3].", ["", GLASS, FERRY]).findings[0].evidence[0].source == 2


def test_a_card_marks_the_evidence_in_its_source(check):
    verdict = check("Skerry Ferries employs 85 people.")
    assert verdict.body[slice(*verdict.body_span(verdict.numbers[0].evidence[0]))] == "85"
    assert "The article bears out the summary." in card_html(verdict, "c")


def test_the_command_gives_offsets_in_each_source_with_its_markup(poshan, tmp_path):
    sources = [GLASS, f"<p><b>{FERRY}</b></p>"]
    (tmp_path / "in.jsonl").write_text(
        json.dumps({"headline": "Skerry Ferries employs 850", "body": sources})
    )
    line = json.loads(poshan("check", tmp_path / "in.jsonl", "--model", "fast", "--format", "jsonl").stdout)
    (evidence,) = line["numbers"][0]["evidence"]
    assert (line["status"], evidence["source"]) == ("contradicted", 1)
    assert sources[1][evidence["start"] : evidence["end"]] == "85"


@pytest.mark.parametrize(
    ("body", "options", "problem"),
    [
        ([], {}, "the body is empty"),
        ([GLASS, 3], {}, "must be text"),
        ([GLASS] * 101, {}, "101 sources; the limit is 100"),
        ([GLASS, FERRY], {"whole_story": True}, "one article"),
    ],
)
def test_a_bad_list_is_refused(body, options, problem):
    with pytest.raises(spacy_poshan.PoshanError, match=problem):
        spacy_poshan.check("Norrby Glass to close furnace", body, model="fast", **options)
    (failure,) = spacy_poshan.check_many([("Norrby Glass to close furnace", body)], model="fast", **options)
    assert problem in failure.error
