"""Where a transcript's turns, times and sentences start."""

import pytest

from spacy_poshan.readers.transcripts.read import parse_transcript


def spoken(text):
    return [(u.speaker, u.text) for u in parse_transcript(text) if u.speaker != "SYSTEM"]


@pytest.mark.parametrize(
    ("begin", "end"), [("[begin tape]", "[end tape]"), ("BEGIN VIDEO CLIP", "END VIDEO CLIP")]
)
def test_the_host_has_the_floor_again_after_a_clip(begin, end):
    text = f"HOST: Hear this.\n{begin}\nVANE: We built 40.\n{end}\nOnly nine stand.\n♪ MARSH: Not one does."
    assert spoken(text) == [
        ("HOST", "Hear this."),
        ("VANE", "We built 40."),
        ("HOST", "Only nine stand."),
        ("MARSH", "Not one does."),
    ]


@pytest.mark.parametrize("words", ["Fact Check", "Report Card"])
def test_a_heading_in_a_speech_is_not_a_speaker(words):
    text = f"Ada Marsh: Go on.\nLeo Vane: I will.\n{words}: He shut 12 schools.\nAda Marsh: I did not."
    assert {speaker for speaker, _ in spoken(text)} - {None} == {"Ada Marsh", "Leo Vane"}


@pytest.mark.parametrize(
    ("lead", "name"),
    [
        ("*laughs* ", "VANE"),
        ("<inaudible> ", "VANE"),
        ("", "+1 555-0100"),
        ("", "1555****100"),
        ("", "2ND SPEAKER"),
    ],
)
def test_an_odd_label_does_not_leave_the_turn_with_the_last_speaker(lead, name):
    text = f"MARSH: Fares fell.\n{lead}{name}: They rose.\nMARSH: They did not."
    assert spoken(text) == [("MARSH", "Fares fell."), (name, "They rose."), ("MARSH", "They did not.")]


def test_times_that_youtube_spells_out_are_not_speech():
    text = "0:00\n0 seconds\nWe built 40 schools in\n1:06\n1 minute, 6 seconds\n9 years."
    assert spoken(text) == [(None, "We built 40 schools in 9 years.")]


def test_a_later_paragraph_has_its_own_bare_time():
    text = (
        "VANE (00:10): We built 40.\n\n01:20 We hired nine.\n\n10:30 was too late.\n\nMARSH (03:00): Not so."
    )
    assert [(u.time, u.text) for u in parse_transcript(text)][1:3] == [
        ("01:20", "We hired nine."),
        ("01:20", "10:30 was too late."),
    ]


@pytest.mark.parametrize(
    "cues",
    [
        ["Then we cut--", "--40 jobs."],
        ["Then we cut", "[phone rings]", "40 jobs."],
        ["Then we cut", "♪♪", "40 jobs."],
    ],
)
def test_a_sentence_goes_on_over_what_parts_its_cues(cues):
    text = "".join(f"00:0{at}.000 --> 00:0{at}.900\n{cue}\n\n" for at, cue in enumerate(cues))
    assert spoken(text) == [(None, "Then we cut 40 jobs.")]


DEBATE = (
    "Ada Marsh: Fares fell.\nLeo Vane: They rose.\nAda Marsh: Not so.\n{}: We lost 12 beds.\nLeo Vane: Yes."
)


@pytest.mark.parametrize("case", [str, str.upper])
@pytest.mark.parametrize(
    "label",
    ["US Senator Jo Quill", "U.S. Rep. Jo Quill", "WHO Director Jo Quill", "Her Honour Judge Quill", "Jo I. Quill", "Man at the back of the hall", "The lady in the red coat", "Another farmer", "Second audience member", "Jo, a teacher in Leeds", "Jo from Leeds", "Man who runs the shop"],
)  # fmt: skip
def test_a_title_or_a_description_is_a_label(label, case):
    assert spoken(DEBATE.format(case(label)))[3] == (case(label), "We lost 12 beds.")


@pytest.mark.parametrize("label", ["Retired docker with a big placard", "A local shopkeeper", "Jo, 54", "The Norhaven Ferry Trust"])  # fmt: skip
def test_words_that_may_be_a_label_leave_no_claim_under_the_last_name(label):
    assert spoken(DEBATE.format(label))[3][0] is None


@pytest.mark.parametrize("words", ["The simple answer", "A question for the mayor", "A nurse in Leeds told me", "To the man at the back"])  # fmt: skip
def test_a_lead_in_stays_with_its_speaker(words):
    assert spoken(DEBATE.format(words))[3] == ("Ada Marsh", f"{words}: We lost 12 beds.")


@pytest.mark.parametrize(
    "text",
    [
        "We made 400 jobs in the U.K.| That is a record.",
        "Polls close at 8 p.m.| Turnout is down.",
        "It sells most in the U.S.| Crime fell too.",
        "WE MADE 400 JOBS IN THE U.S.| HE MADE NONE.",
        "He sat in the U.S. Senate for years.",
        "We met the U.N. Security Council at 8 p.m. Monday night.",
        "In the U.S. I saw it.",
    ],
)
def test_an_abbreviation_may_end_a_sentence(text):
    assert [said for _, said in spoken(f"MARSH: {text.replace('|', '')}")] == text.split("| ")


def captions(*cues):
    return "".join(f"{time}.000 --> 59:59.000\n{text}\n\n" for time, text in cues)


@pytest.mark.parametrize("first", ["We made jobs in the U.S.", "We made jobs and"])
def test_no_sentence_runs_over_a_long_silence(first):
    assert [said for _, said in spoken(captions(("00:01", first), ("40:00", "Senate races are close.")))] == [first, "Senate races are close."]  # fmt: skip


@pytest.mark.parametrize("sound", ["APPLAUSE", "CHEERING AND APPLAUSE", "CROWD BOOS", "Laughter."])
@pytest.mark.parametrize("case", [str, str.upper])
def test_a_bare_sound_is_a_note(sound, case):
    said = [case("We hired 90."), case(sound), case("You cut 40.")] * 2
    for text in (captions(*((f"00:0{at}", cue) for at, cue in enumerate(said))), "\n".join(said)):
        assert [(u.speaker, u.text) for u in parse_transcript(text)][:3] == list(zip([None, "SYSTEM", None], said, strict=False))  # fmt: skip


@pytest.mark.parametrize("aside", ["- by his count -", "– Vane admits it –"])
def test_a_dash_that_opens_a_line_cuts_no_sentence(aside):
    text = f"MARSH: It cost us\n{aside}\n£300 million."
    assert (
        spoken(text) == spoken(captions(("00:01", text))) == [("MARSH", f"It cost us {aside} £300 million.")]
    )
