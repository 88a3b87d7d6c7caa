import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_poshan.quantities.compare import compare
from spacy_poshan.quantities.derive import derive
from spacy_poshan.quantities.reader import read_quantities


def first(text):
    return read_quantities(text, everything=True)[0]


@pytest.mark.parametrize(
    ("headline", "body", "relation"),
    [
        ("Deal worth $2B", "It is worth $2,000,000,000.", "same"),
        ("Deal worth $2B", "It is worth $2.04 billion.", "rounded"),
        ("Deal worth €3bn", "It is worth €2.15 billion.", "different"),
        ("Deal worth $1B", "It is worth $1.45 billion.", "different"),
        ("Deal worth $2.0B", "It is worth $2.2 billion.", "near"),
        ("Crash kills 20", "It killed 22 people.", "near"),
        ("Crash kills about 20", "It killed 22 people.", "rounded"),
        ("Index gains 306 points", "It gained 306.95 points.", "rounded"),
        ("More than 60 rescued", "Crews rescued 71 people.", "bounded"),
        ("More than 60 rescued", "Crews rescued 300 people.", "loose"),
        ("More than 60 rescued", "Crews rescued 58 people.", "near"),
        ("Fines of up to £200", "Fines can reach £900.", "different"),
        ("Storm leaves 104 homeless", "More than 100 people lost homes.", "allowed"),
        ("March draws 4,000", "Thousands of people marched.", "allowed"),
        ("A third of farms sold", "Some 34% of farms were sold.", "rounded"),
        ("A third of farms sold", "Some 12% of farms were sold.", "different"),
        ("Strike to last 72 hours", "It will last three days.", "same"),
        ("Walker covers 100 miles", "She covered 161 km.", "rounded"),
        ("Repairs to take 5-7 weeks", "They will take six weeks.", "bounded"),
        ("Town shivers at -12C", "It was 12C.", "different"),
        ("Plant to cost $7 billion", "It will cost $7 million.", "scale"),
        ("Firm fined £9m", "It was fined €9 million.", "currency"),
        ("Firm fined $9m", "It was fined C$9 million.", "same"),
        ("Rent is $900 a week", "The rent is $900 a month.", "period"),
        ("Clerk earns $1,000 a week", "She earns $52,000 a year.", "rounded"),
        ("Sales rise 4%", "Sales fell 4%.", "direction"),
        ("Rate rises 4 percentage points", "The rate rose 4 per cent.", "points"),
        ("Trial lasts 9 weeks", "It cost $9.", "coincident"),
        ("Trial lasts 9 weeks", "It cost $40.", "incomparable"),
        ("3 dead in fire", "A third victim died.", "same"),
    ],
)
def test_relations(headline, body, relation):
    assert compare(first(headline), first(body)) == relation


@pytest.mark.parametrize(
    ("headline", "body", "operation"),
    [
        ("11 hurt in fire", "Seven men and four women were hurt.", "sum"),
        ("Mayor leads by 9 points", "She has 51% to his 42%.", "difference"),
        ("Book is 88 years overdue", "Borrowed in 1931, it came back in 2019.", "years"),
        ("Tolls triple", "Tolls go from $2 to $6.", "ratio"),
        ("Orders rise 25%", "Orders went from 400 to 500.", "change"),
        ("40% of wells fail", "Inspectors tested 250 wells; 100 failed.", "share"),
    ],
)
def test_derivations(headline, body, operation):
    assert operation in {d.operation for d in derive(first(headline), read_quantities(body, everything=True))}


def test_unlike_things_do_not_add_up():
    assert (
        list(derive(first("11 hurt in fire"), read_quantities("It burned for seven hours and cost $4.")))
        == []
    )


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.sampled_from(["", "about ", "more than ", "up to ", "minus "]),
    st.decimals(0, 99_999, places=2),
    st.sampled_from(["%", " million", " km", " dollars a week", " people", " degrees Celsius", " times"]),
)
def test_a_quantity_supports_itself(bound, value, unit):
    quantities = read_quantities(f"They counted {bound}{value:,}{unit} there.")
    assert [compare(quantity, quantity) for quantity in quantities] == ["same"]
