"""Like is compared with like, and nothing is ticked that the article refutes."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_poshan.checking.article import Article
from spacy_poshan.checking.explanation.numbers import checked, objection, standing
from spacy_poshan.checking.explanation.restyling import suggest
from spacy_poshan.quantities.reader import read_quantities

quick = settings(max_examples=25, deadline=None, derandomize=True, database=None)
EARNINGS = "Halden Foods earned $1.20 a share in the quarter. Analysts had expected $1.05 a share."
FERRIES = "Two ferries collided in fog on Monday. Eight people were hurt on the first and five on the second."
RATE_CUT = "The central bank cut its main rate by 25 basis points to 0.5% on Thursday."


def explain(number, wrong):
    return checked(number, objection(number, number.rival) if wrong and number.rival else standing(number))


@pytest.fixture(scope="module")
def read(checker):
    return lambda headline, body: checker.reader.read([(headline, Article(body))])[0].numbers


@pytest.fixture(scope="module")
def check(read):
    return lambda *story: [explain(number, number.logit >= 0) for number in read(*story)]


@pytest.mark.parametrize(
    ("headline", "body", "why"),
    [
        ("Revenue rises 25%", "Revenue fell to $40m from $50m.", "a fall of 20%"),
        ("Profit doubles", "Profit fell to $4m from $8m.", "a fall of 50%"),
        ("Exports more than halve", "Exports were 900 tonnes, compared with 400 tonnes.", "a rise of 125%"),
        ("Jobless rate rises to 5%", "The jobless rate fell to 5% in May.", "as a fall"),
        ("Jobless rate rises by 5%", "The jobless rate rose to 5% in May.", "as the new level"),
        ("Rents rise to 6%", "Rents rose by 6% last year.", "as the size of the change"),
        ("Fewer than 100 attend rally", "More than 100 people attended the rally.", "more than 100"),
        ("Up to 3,500 jobs at risk", "Up to 350 jobs are at risk at the mill.", "up to 350"),
        ("Up to 500 jobs at risk", "Up to 350 jobs are at risk at the mill.", "up to 350"),
        ("More than 200,000 cars recalled", "Almost 200,000 cars were recalled.", "nearly 200,000"),
        ("Over 3,000 runners finish", "In all 2,981 runners finished. They ran 5,000 laps.", "2,981"),
        ("Nearly 500 trees felled", "The council felled 526 trees.", "526"),
        ("At least 20 inches of rain due", "Forecasters expect 10 to 20 inches of rain.", "10 to 20"),
        ("Bank cuts rate by 50 basis points", RATE_CUT, "25 basis points"),
        ("Halden earns $1.05 a share, against $1.20 expected", EARNINGS, "as the estimate"),
        ("Tax to rise by 20%", "The tax will rise to 20% from 17.5%.", "as the new level"),
        ("Bank lifts rate to 0.25%", "The bank lifted its rate by 25 basis points to 4.5%.", "says 4.5%"),
        ("60% of voters back plan", "Some 40% of voters back the plan.", "about 40%"),
        ("Less than half of voters back plan", "More than half of voters back it.", "more than half"),
        ("Blast kills 80", "A blast killed 17 people and injured 80.", "17; its 80 is about something else"),
        ("Fund gets $9m", "The fund got $4 million from Ann and $2 million from Bo.", "add up to $6m"),
        ("19 hurt as ferries collide", FERRIES, "Eight and five, which add up to 13"),
    ],
)
def test_what_the_article_refutes_is_contradicted(check, headline, body, why):
    number = check(headline, body)[0]
    assert number.status == "contradicted"
    assert why in number.explanation


@pytest.mark.parametrize(
    ("headline", "body"),
    [
        ("Revenue falls 20%", "Revenue fell to $40m from $50m."),
        ("Growth slows to 2%", "The economy grew by 2% last year."),
        ("Inflation rises to 5%", "Prices rose by 5% in the year to May."),
        ("Nearly 500 trees felled", "The council felled 486 trees."),
        ("Fewer than 50 phone boxes left", "Only 43 phone boxes are left in the county."),
        ("Bank cuts rate to 0.5%", RATE_CUT),
        ("Halden earns $1.20 a share, against $1.05 expected", EARNINGS),
        ("Bill would leave 22M uninsured", "Twenty-two million people would lose their insurance."),
        ("Museum visits drop by 4m", "Museums had about four million fewer visits last year."),
        ("Miner makes $300m revision to profit", "The miner revised its profit from $732m to $434m."),
        ("Clerk jailed for 30 months", "A clerk was jailed for two years and six months."),
    ],
)
def test_the_same_value_in_other_words_is_supported(check, headline, body):
    assert {number.status for number in check(headline, body)} == {"supported"}


@pytest.mark.parametrize(
    ("headline", "body"),
    [
        ("Founder sells $3 million in stock", "The founder sold 70,000 shares last week."),
        ("Founder sells $3 million in stock", "The founder sold 3 million shares last week."),
        ("40-year-old charged over fraud", "A man was charged over a fraud that ran for six years."),
        ("Council backs tram plan 31-12", "The council voted for the tram plan. It will buy 40 trams."),
        ("31 killed in bus crash", "A bus crash injured 31 people on Sunday."),
        ("Two sisters open bakery", "Ana and Bo Ruiz opened a bakery. It sold 230 loaves."),
        ("Four teenagers hurt in crash", "A crash hurt some teenagers between the ages of 14 and 18."),
        ("More than 100 attend rally", "Exactly 100 people attended the rally."),
    ],
)
def test_an_unlike_figure_settles_nothing(read, headline, body):
    for wrong in (False, True):
        assert {explain(number, wrong).status for number in read(headline, body)} <= {"unverified"}


def test_a_count_of_something_else_is_not_suggested(read):
    (number,) = read("Storms hit two states", "Storms killed 12 people in Ohio and Iowa on Monday.")
    assert explain(number, True).suggestion is None


def test_a_wrong_scale_cites_the_figure_with_the_same_digits(check):
    body = "A clerk stole $58,000 from a club. Police say that she took $88,000 from charities in all."
    assert check("Clerk stole $88M from club and charities", body)[0].evidence[0].text == "$88,000"


def test_a_sure_figure_is_suggested_with_what_it_measures(check):
    (number,) = check("Port signs $48M dredging deal", "The port signed an $84 million dredging contract.")
    assert (number.suggestion, number.measure) == ("$84M", "dredging deal")
    assert number.evidence[0].measure == "dredging contract"
    assert check("19 hurt as ferries collide", FERRIES)[0].suggestion is None


@pytest.mark.parametrize(
    ("ours", "theirs", "suggestion"),
    [
        ("$48M", "$2.5 billion", "$2.5B"),
        ("£3bn", "£450 million", "£450m"),
        ("$2 Million", "$750,000", "$750,000"),
        ("$2 Million", "$7bn", "$7 Billion"),
        ("40K", "65,000", "65K"),
        ("5 MLN DLRS", "8.2 million dollars", "8.2 MLN DLRS"),
        ("Nine", "4", "Four"),
        ("9", "four", "4"),
        ("12%", "7.5 per cent", "7.5%"),
        ("48 Hours", "three days", "72 Hours"),
        ("450 km", "450 miles", "450 miles"),
        ("1 year", "three years", "three years"),
        ("€72m", "$72 million", "$72m"),
        ("an hour and a half", "36 hours", "36 hours"),
        ("half an hour", "three hours", "three hours"),
        ("a quarter of a mile", "3 miles", "3 miles"),
        ("5 feet 10 inches", "7 feet", "7 feet"),
        ("6ft 2in", "5 feet", "5 feet"),
        ("two and a half years", "48 months", "4 years"),
    ],
)
def test_a_suggestion_keeps_the_headlines_style(ours, theirs, suggestion):
    assert suggest(*(read_quantities(f"It was {text}.")[0] for text in (ours, theirs))) == suggestion


@quick
@given(st.integers(2, 90), st.sampled_from([10, 25, 50, 100]), st.booleans(), st.booleans())
def test_a_reversed_change_is_never_supported(read, size, percent, rose, from_first):
    old = size * 100
    new = old + old * percent // (100 if rose else -200)
    ends = f"from ${old:,}m to ${new:,}m" if from_first else f"to ${new:,}m from ${old:,}m"
    body = f"The firm's revenue {'rose' if rose else 'fell'} {ends} last year."
    change = f"{percent if rose else percent / 2:g}%"
    true, false = (
        read(f"Revenue {verb} {change}", body)[0] for verb in ("falls", "rises")[:: -1 if rose else 1]
    )
    assert explain(true, False).status == "supported"
    assert "supported" not in {explain(false, wrong).status for wrong in (False, True)}


HOLDS = {
    "more than": lambda claimed, true: true > claimed,
    "at least": lambda claimed, true: true >= claimed,
    "fewer than": lambda claimed, true: true < claimed,
    "up to": lambda claimed, true: true <= claimed,
    "nearly": lambda claimed, true: 0.8 * claimed < true <= claimed,
}


@settings(quick, max_examples=60)
@given(
    st.sampled_from(list(HOLDS)),
    st.sampled_from(["", *HOLDS]),
    st.sampled_from([100, 2_000]),
    st.sampled_from([0.1, 0.9, 0.99, 1, 1, 1.01, 1.1, 3]),
)
def test_a_tick_never_cites_evidence_that_excludes_a_bound(read, ours, theirs, claimed, ratio):
    stated = round(claimed * ratio)
    (number,) = read(f"Flood hits {ours} {claimed:,} homes", f"The flood hit {theirs} {stated:,} homes.")
    possible = (
        [true for true in range(7_000) if true != stated and HOLDS[theirs](stated, true)]
        if theirs
        else [stated]
    )
    if not any(HOLDS[ours](claimed, true) for true in possible):
        assert explain(number, False).status != "supported"
    elif (ours, claimed) == (theirs, stated):
        assert explain(number, False).status == "supported"


def test_capitals_do_not_make_a_name_a_number(read):
    body = "Fans queued for hours to see Night Harbour 2 in London. It cost $40m to make."
    headline = "Night Harbour 2: fans queue in London"
    assert [read(style(headline), body) for style in (str, str.title, str.upper)] == [[], [], []]
