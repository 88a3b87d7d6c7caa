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
