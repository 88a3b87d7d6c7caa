"""What the exact reader says of invented stories, one kind of reasoning each."""

from functools import partial

import pytest

import spacy_poshan

check = partial(spacy_poshan.check, model="fast")
CRASH = (
    "Four people were killed and 31 injured when a night bus hit a bridge on Sunday, police said. "
    "The bus was carrying 44 passengers."
)
PLANT = (
    "The glassmaker will spend $2.04 billion on a new plant, it said on Monday. "
    "The plant will employ 112 engineers. Its sales fell 8% last year."
)
OTTERS = (
    "Otters are living on the River Wend again, a wildlife trust said on Sunday. Cameras filmed a mother and "
    "her cubs below the old tannery. The trust said that the return of fish had drawn the otters back."
)
TOLL = "The death toll from the landslide has risen to 27, rescuers said. Officials first reported 12 deaths."
NURSES = "A survey found that 46% of nurses plan to quit."
FARE = "The tram fare will go up from $2.50 to $3 in May, the city said."
DAIRY = "The dairy's revenue rose to $50 million from $40 million a year earlier, it said on Friday."

SUPPORTED = [
    ("Four killed as night bus hits bridge", CRASH, ["Four"]),
    ("31 INJURED IN BUS CRASH", CRASH, ["31"]),
    ("Glassmaker to spend $2B on new plant", PLANT, ["$2.04 billion"]),
    ("New glass plant to employ more than 100 engineers", PLANT, ["112"]),
    ("Half of nurses plan to quit", "A survey found that 50% of nurses plan to quit within a year.", ["50%"]),
    ("Pilots to strike for 72 hours", "Pilots will strike for three days from Friday.", ["three days"]),
    ("Landslide kills 27", TOLL, ["27"]),
    ("UPDATE 3-Landslide kills 27", TOLL, ["27"]),
    ("UPDATE 1-Four killed as night bus hits bridge", CRASH, ["Four"]),
    (
        "Bank cuts rate by half a point",
        "The bank cut its rate by 50 basis points to 3%.",
        ["50 basis points"],
    ),
    ("Nearly half of nurses plan to quit", NURSES, ["46%"]),
    ("Tram fare to rise to $3", FARE, ["$3"]),
    ("Dairy's revenue rises 25%", DAIRY, ["$50 million", "$40 million"]),
    (
        "13 hurt as two ferries collide",
        "Two ferries collided in fog on Monday. Eight people were hurt on the first and five on the second.",
        ["Eight", "five"],
    ),
    (
        "Bakery's profit doubles",
        "The bakery's profit rose to $8 million from $4 million a year earlier, it said on Tuesday.",
        ["$8 million", "$4 million"],
    ),
]
CONTRADICTED = [
    ("Nine killed as night bus hits bridge", CRASH, "Four", "says Four"),
    ("31 killed as night bus hits bridge", CRASH, "Four", "its 31 is about something else"),
    ("Glassmaker to spend $2M on new plant", PLANT, "$2.04 billion", "says $2.04 billion"),
    ("Glassmaker to spend $3bn on new plant", PLANT, "$2.04 billion", "says $2.04 billion"),
    ("Glassmaker to spend €2.04bn on new plant", PLANT, "$2.04 billion", "another currency"),
    ("New glass plant to employ more than 200 engineers", PLANT, "112", "says 112"),
    ("Glassmaker's sales fall 8 percentage points", PLANT, "8%", "percentage points differ"),
    ("Rents to rise by $60 a week", "Council rents will rise by $60 a month from April.", "$60", "per month"),
    ("Landslide kills 12", TOLL, "27", "earlier figure"),
    (
        "Mine blast kills 20",
        "Police revised the toll of the mine blast to 14 from 20.",
        "14",
        "earlier figure",
    ),
    ("More than half of nurses plan to quit", NURSES, "46%", "says 46%"),
    ("Prices rise 6 percentage points", "Prices rose 6% last year.", "6%", "percentage points differ"),
    ("Tram fare to rise by $3", FARE, "$3", "as the new level"),
    ("Mill posts $9m annual profit", "The mill made a net loss of $9 million.", "$9 million", "as a loss"),
    ("Dairy's revenue rises 60%", DAIRY, "$50 million", "a rise of 25%"),
    ("Dairy's revenue falls 25%", DAIRY, "$50 million", "a rise of 25%"),
    ("Dairy's revenue doubles", DAIRY, "$50 million", "a rise of 25%"),
    ("Turnout drops 15 points", "Turnout fell from 61% to 55% this year.", "61%", "a fall of 6 points"),
]


@pytest.mark.parametrize(("headline", "body", "evidence"), SUPPORTED, ids=[case[0] for case in SUPPORTED])
def test_a_sound_number_is_supported(headline, body, evidence):
    verdict = check(headline, body)
    number = verdict.numbers[0]
    assert (verdict.label, verdict.reason, number.status) == ("congruent", None, "supported")
    assert [item.text for item in number.evidence] == evidence


@pytest.mark.parametrize(
    ("headline", "body", "evidence", "why"), CONTRADICTED, ids=[c[0] for c in CONTRADICTED]
)
def test_a_wrong_number_is_contradicted(headline, body, evidence, why):
    verdict = check(headline, body)
    (number,) = verdict.numbers
    assert (verdict.label, verdict.reason, number.status) == ("incongruent", "number", "contradicted")
    assert number.evidence[0].text == evidence
    assert why in number.explanation


@pytest.mark.parametrize(
    "headline",
    [
        "5 things to know about the Wend's otters",
        "Otters return to River Wend in 2026",
        "Otters seen near Route 66",
    ],
)
def test_list_counts_years_and_names_are_not_claims(headline):
    verdict = check(headline, OTTERS + " Volunteers walked 14 miles of the bank.")
    assert (verdict.label, verdict.numbers) == ("congruent", [])


def test_a_number_that_the_article_never_gives_is_shown_and_not_flagged():
    verdict = check("Otters return to River Wend after $3 million clean-up", OTTERS)
    assert (verdict.label, [number.status for number in verdict.numbers]) == ("congruent", ["unverified"])


@pytest.mark.parametrize("repeat", ["Firm to cut 1,500 jobs\n\n", "News\r\n FIRM TO CUT 1,500 JOBS.\r\n"])
def test_a_headline_repeated_in_its_body_does_not_support_itself(repeat):
    verdict = check("Firm to cut 1,500 jobs", repeat + "The firm will cut 150 jobs.")
    assert (verdict.label, verdict.numbers[0].evidence[0].text) == ("incongruent", "150")


def test_each_number_of_a_headline_meets_its_own_figure():
    def statuses(headline):
        return [(n.status, n.evidence[0].text) for n in check(headline, CRASH).numbers]

    sound = [("supported", "Four"), ("supported", "31")]
    assert statuses("4 dead, at least 31 hurt as bus hits bridge") == sound
    assert statuses("4 dead, 90 injured as bus hits bridge") == [sound[0], ("contradicted", "31")]


def test_years_worked_out_from_dates_are_not_set_against_other_lengths_of_time():
    body = "Police in Ansel have charged a man with a murder of long ago. He served three years for fraud."
    verdict = check("Man charged with Ansel murder 30 years later", body)
    assert (verdict.label, verdict.numbers[0].status) == ("congruent", "unverified")


@pytest.mark.parametrize(
    ("headline", "sound", "wrong", "body"),
    [
        ("{} killed in ferry fire", 8, 12, "A fire on a ferry killed seven passengers and a cook on Monday."),
        ("{} mayors quit party", 6, 4, "The mayor of Ansel quit the party with five other mayors."),
        ("Blast kills judge, {} others", 5, 9, "A blast at a court killed six people, including a judge."),
        ("Mill reopens {} years after fire", 7, 20, "The mill has reopened, six years after a fire shut it."),
    ],
)
def test_the_exact_reader_lets_a_count_be_off_by_one_for_a_reason(headline, sound, wrong, body):
    labels = [check(headline.format(count), body).label for count in (sound, wrong)]
    assert labels == ["congruent", "incongruent"]


@pytest.mark.parametrize(
    ("headline", "body"),
    [
        (
            "Mayor has three years left to fix the trams",
            "A year after her win, the mayor has not fixed the trams.",
        ),
        ("Lost painting found 12 years later", "A lost painting was found in a barn two weeks ago."),
        (
            "Chain to close three cafes",
            "The chain will close its cafes in Ely, Rye and Wells. It has 24 cafes.",
        ),
        ("1745 Society Members Quit", "Members of the 1745 Society have quit. It has 30 members left."),
    ],
)
def test_the_exact_reader_takes_no_other_kind_of_figure_for_a_rival(headline, body):
    assert check(headline, body).label == "congruent"


def test_a_year_of_an_era_supports_no_count():
    verdict = check("Dig finds 79 skeletons", "The town fell in 79 AD. A dig found 12 skeletons.")
    assert (verdict.label, verdict.numbers[0].explanation) == ("incongruent", "the article says 12")


def test_a_headline_of_another_story_is_unrelated():
    verdict = check("Senate passes pension bill after 14 hours of debate", OTTERS)
    assert (verdict.label, verdict.reason) == ("incongruent", "unrelated")
    assert [number.status for number in verdict.numbers] == ["unverified"]


def test_evidence_in_the_last_sentence_of_the_longest_body_counts():
    opening = "The council met on Tuesday to discuss the harbour flood wall. "
    filler, last = "Members talked over the minutes of the meeting. ", "The flood wall will cost $84 million."
    body = opening + filler * ((1_000_000 - len(opening + last)) // len(filler)) + last
    (number,) = check("Harbour flood wall to cost $48 million", body).numbers
    assert (number.status, number.evidence[0].sentence) == ("contradicted", last)
    assert number.evidence[0].start == body.index("$84")


@pytest.mark.parametrize(
    ("headline", "body", "cause"),
    [
        (" ", CRASH, "the headline is empty"),
        ("Bus hits bridge", "\n", "the body is empty"),
        ("x" * 1_001, CRASH, "the limit is 1,000"),
        ("Bus hits bridge", "x" * 1_000_001, "the limit is 1,000,000"),
        (None, CRASH, "must be text"),
    ],
    ids=range(5),
)
def test_bad_input_names_its_cause(headline, body, cause):
    with pytest.raises(spacy_poshan.PoshanError, match=cause):
        check(headline, body)
