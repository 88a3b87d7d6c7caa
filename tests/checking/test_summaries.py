"""Summaries as language models write them."""

import json
import random

import pytest

from spacy_poshan.checking.claims import split_claims

BODY = (
    "Norrby Glass will close its Eastfield furnace in March, the company said on Monday. "
    "The furnace employs 210 people. Orders fell by a third last year, after two large buyers left."
)
CLOSES, EMPLOYS = "Norrby Glass will close its Eastfield furnace", "The furnace employs 210 people"
YES, NO = (6, -6), (-6, 6)


def claims(summary):
    return [claim.text for claim in split_claims(summary, summary=True)]


@pytest.mark.parametrize(
    "layout",
    [
        "{}. {}.",
        "- {}\n- {}",
        "• {}.\n• {}.",
        "4. {}.\n5. {}.",
        "(1) {};\n(2) {}.",
        "> {}.\r\n>\r\n> {}.",
        "* {}.\n        * {}.",
        "```markdown\n{}. {}.\n```",
        "{} [1]. {} [1, 2][3].",
        "{}.[1] {} (Source 2).",
        "{} [1](https://example.org/a). {}.[^2]",
        "Sure! Here's a summary of the article in 200 words:\n\n{}. {}.\n\nI hope this helps!",
        "Here is a two-sentence summary for busy readers: {}. {}. (Word count: 12)",
        "Based solely on the provided passage, {}. In summary, {}. Would you like me to shorten it?",
        "# Summary\n\n## Key Points\n\n1. **Closure:** {}.\n2. **Local impact**: {}.\n\n---",
        "Background\n- {}\n\nStaffing concerns:\n- {}",
        "The article states that {}. The passage also notes that {}.",
        "## {}\n\n{}.",
        "### 1. Closure\n{}.\n\n**2. Costs and benefits for staff**\n{}.",
        "1. **Closure**\n   {}.\n2. **Job cuts**\n   {}.",
        "1. Closure\n{}.\n\n2. Staff\n{}.",
        "1. {}. 2. {}.",
        "| Topic | What the firm has said |\n|:--|---|\n| Closure | {}. |\n| **Jobs** | {}. |",
        "Great question! Here's a quick summary — {}. {}.\n\nJust let me know if you need more on any point!",
        "## What happened\n{} [cite: 1]. {}.[^2]\n\nSources:\n[1] Wire, 12 March\n\n[^2]: A report of 2024",
        "Sure thing! I have summarized the news in under 40 words:\n{}. {}.\n(Total words: 12)",
    ],
)
def test_the_layout_changes_no_claim(layout, stubbed):
    summary = layout.format(CLOSES, EMPLOYS)
    assert claims(summary) == [CLOSES, EMPLOYS]
    assert stubbed({CLOSES: YES, EMPLOYS: YES})(summary, BODY, summary=True).status == "supported"


@pytest.mark.parametrize(
    "text",
    [
        "Norrby Glass to shut",
        "Mayor resigns",
        "Quill guilty",
        "Quill is a thief",
        "210 jobs",
        "Owner arrested",
        "Profits soar",
        "Police charge owner",
        "Norrby plans closure",
        "Ruled out",
    ],
)
def test_a_heading_or_label_that_states_something_is_checked(text):
    assert claims(f"## {text}\n\n{EMPLOYS}.") == claims(f"**{text}:**\n- {EMPLOYS}") == [text, EMPLOYS]
    assert claims(f"- **{text}:** {EMPLOYS}.") == [f"{text}: {EMPLOYS}"]


@pytest.mark.parametrize(
    "text",
    [
        "Founded: 1908",
        "Owner: Edda Quill, who lives in Eastfield",
        "Norrby: It has lost two buyers",
        "Orders: Fell after two buyers left",
        "300. That is the toll",
        "The summary judgment went against Quill",
        "Two former pilots — Tam Orr and Ros Vane — were arrested",
        "According to sources 30 people were hurt",
        '"I can help you," Quill told staff',
        "He was given two sentences",
        "The article does not name the buyers",
        "Det. Con. Al Wu, Det. Insp. Ros Vane and Brig. Gen. Tam Orr met Cllr. Quill",
    ],
)
def test_words_that_a_claim_needs_stay(text):
    assert " ".join(claims(f"{text}.")) == text.replace("300.", "300")
    assert len(claims(f"{text}.")) == 1 + text.startswith("300")


@pytest.mark.parametrize(
    ("summary", "expected"),
    [
        ("Police held:\n- Tam Orr\n- Ros Vane", ["Police held: Tam Orr", "Police held: Ros Vane"]),
        ("Norrby denied that:\n- Orders fell.", ["Norrby denied that: Orders fell"]),
        ("Staff:\n- 210\n\nOrders fell.\n- Two buyers", ["Staff: 210", "Orders fell", "Two buyers"]),
        ("Crews saved ten:\n1. **Background**\n   - Orders fell.", ["Crews saved ten", "Orders fell"]),
        ("| ✅ | Orders fell. | [1] |", ["Orders fell"]),
        ("According to Source 1, the firm shut. According to [2], it lied.", ["the firm shut", "it lied"]),
        ("Orders fell. Let me know if you want more on the 2023 figures.", ["Orders fell"]),
        ("Key points:\n- >200 jobs", [">200 jobs"]),
        ("Here are the key points about the loss of 900 jobs:", ["the loss of 900 jobs"]),
        ("This summary covers the news, including the 900 job cuts.", ["the 900 job cuts"]),
    ],
)
def test_a_lead_in_is_read_with_its_items_and_a_preamble_hides_no_claim(summary, expected):
    assert claims(summary) == expected


@pytest.mark.parametrize(
    "layout",
    [
        "{}.\n[1]\n{}.\n[2]",
        "- {}. Source: [1]\n- {}. Source: [2]",
        "[1] {}.\n[2] {}.",
        "Source 1: {}. Source 2: {}.",
    ],
)
def test_a_citation_stays_with_its_claim(layout):
    found = split_claims(layout.format(CLOSES, EMPLOYS), summary=True)
    assert [[source for _, source in claim.cited] for claim in found] == [[0], [1]]


def test_no_suggestion_would_replace_a_lists_other_items(stubbed):
    answers = {"Norrby Glass opens: a furnace": (*NO, "opens: a"), "Norrby Glass opens: two buyers": YES}
    answers["Norrby Glass opens: a furnace, company says"] = YES
    for items, is_offered in (("- a furnace", True), ("- two buyers\n- a furnace", False)):
        verdict = stubbed(answers)(f"Norrby Glass opens:\n{items}", BODY, summary=True)
        assert any(finding.suggestion for finding in verdict.findings) == is_offered


def test_a_heading_has_to_reach_a_headlines_bar(stubbed):
    check = stubbed({CLOSES: (0, -6), EMPLOYS: YES}, summary_weights={"bias": 2.0, "support": 1.0})
    assert check(f"{CLOSES}. {EMPLOYS}.", BODY, summary=True).status == "supported"
    assert check(f"## {CLOSES}\n{EMPLOYS}.", BODY, summary=True).status == "unverified"


def test_a_sentence_can_end_in_an_abbreviation_or_be_wrapped():
    assert claims("It sells in the U.S. The firm is\nlosing money.") == [
        "It sells in the U.S.",
        "The firm is losing money",
    ]


@pytest.mark.parametrize("text", ["Sure!", "Summary:", "## Background", "Here is a summary in 50 words:"])
def test_text_that_states_nothing_is_not_checked(text, stubbed):
    verdict = stubbed({})(text, BODY, summary=True, strict=True)
    assert (verdict.status, verdict.label) == ("not_checked", "incongruent")
    assert verdict.notice == "the summary states nothing to check"


def test_findings_index_the_summary_with_its_markup(stubbed):
    summary = "1. **Norrby Glass** [1] will *open* a [furnace](https://example.org)."
    verdict = stubbed({"Norrby Glass will open a furnace": (*NO, "open")})(summary, BODY, summary=True)
    assert [(f.text, f.status) for f in verdict.findings] == [
        ("Norrby Glass", "supported"),
        ("open", "contradicted"),
    ]
    assert all(summary[f.start : f.end] == f.text for f in verdict.findings)


def test_the_command_speaks_of_summaries_and_reads_a_linked_citation(poshan, tmp_path):
    texts = [f"{EMPLOYS} [1](https://example.org).", "Sure!", ""]
    (tmp_path / "in.json").write_text(json.dumps([{"summary": text, "body": BODY} for text in texts]))
    result = poshan("check", tmp_path / "in.json", "--summary", "--model", "fast", "--format", "jsonl")
    assert [number["text"] for number in json.loads(result.stdout.splitlines()[0])["numbers"]] == ["210"]
    assert "the summary is empty" in result.stderr
    assert "1 summary checked" in result.stderr
    assert "headline" not in result.stderr


def test_a_caption_keeps_its_label():
    caption = "Fraudster: The owner leaves court"
    assert [claim.text for claim in split_claims(caption, summary=True, keep_labels=True)] == [caption]


def test_any_markup_gives_claims_whose_characters_are_the_summarys():
    pieces = [*"*_#>-[]()\\:.,\n\r\t\0  ", "1.", "[2]", "300.", "\n\n", "Quill", "left", "Summary", "the "]
    pieces += ["|", "\n- ", "Source 1:", "held:", "✅ | ", "The firm fell", "Here is a summary about "]
    rng = random.Random(0)
    for _ in range(2000):
        summary = "".join(rng.choices(pieces, k=rng.randint(1, 25)))
        for claim in split_claims(summary, summary=True):
            found = [summary[at] for at in claim.offsets[: len(claim.text)]]
            assert claim.text.split() == "".join(found).split()
