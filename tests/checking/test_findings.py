"""What is said of every kind of fact, given what the verifier makes of it."""

import pytest

import spacy_poshan

HARBOUR = (
    "Skerrow's harbour chief, Edda Quill, was charged on Monday with fraud over a dredging deal.\n\n"
    "The contract, worth $84 million, went to a firm owned by her brother-in-law, prosecutors said.\n\n"
    "Quill denies the charge and is due in court next month. The mayor, Tobias Johnson, has suspended her."
)
SOUND = "Skerrow harbour chief charged with fraud over $84m dredging deal"
INVENTED = "Skerrow harbour chief and keen amateur violinist charged with fraud"
GERMAN = (
    "Die Hafenchefin von Skerrow wurde am Montag wegen Betrugs angeklagt. Der Auftrag ging an eine Firma "
    "ihres Schwagers, teilte die Staatsanwaltschaft mit. Sie bestreitet den Vorwurf."
)
YES, NO = (6, -6), (-6, 6)


def contradicted(verdict):
    return [finding for finding in verdict.findings if finding.status == "contradicted"]


def test_a_wrong_word_is_found_beside_a_wrong_number(stubbed, checker):
    line = "Harbour chief {} over {} dredging deal in Skerrow"
    answers = {
        line.format("convicted", "$84m"): (*NO, "convicted", "charged"),
        line.format("charged", "$84m"): YES,
    }
    verdict = stubbed(answers, reader=checker.reader)(line.format("convicted", "$48m"), HARBOUR)
    assert [(f.kind, f.text, f.evidence[0].text, f.suggestion) for f in contradicted(verdict)] == [
        ("statement", "convicted", "charged", "charged"),
        ("number", "$48m", "$84 million", "$84m"),
    ]


@pytest.mark.parametrize(("doubt", "is_read"), [(-5, False), (-1, True)])
def test_the_second_verifier_seeks_a_further_fault_only_near_a_flag(stubbed, checker, doubt, is_read):
    line = "Harbour chief charged over {} dredging deal in Skerrow"
    second = {"number": {"exact": 1.0}, "support": {}}
    check = stubbed({line.format("$84m"): (0, doubt)}, {}, reader=checker.reader, second_weights=second)
    assert check(line.format("$48m"), HARBOUR).status == "contradicted"
    assert line.format("$84m") in check.verifiers[0].seen
    assert (line.format("$84m") in check.verifiers[1].seen) == is_read


@pytest.mark.parametrize(
    ("headline", "kind", "words", "evidence"),
    [
        ("Harbour chief charged with fraud on Thursday", "date", "Thursday", "Monday"),
        ("Mayor Jonson suspends harbour chief", "name", "Jonson", "Johnson"),
        ("Harbour chief admits fraud charge", "statement", "admits", "denies"),
    ],
)
def test_a_finding_points_at_the_words_at_fault(stubbed, headline, kind, words, evidence):
    verdict = stubbed({"Harbour chief admits fraud charge": (*NO, "admits", "denies")})(headline, HARBOUR)
    (finding,) = contradicted(verdict)
    quote = finding.evidence[0]
    assert (verdict.reason, finding.kind) == ("contradiction", kind)
    assert finding.text == headline[finding.start : finding.end] == words
    assert quote.text == HARBOUR[quote.start : quote.end] == evidence
    assert quote.text in quote.sentence in HARBOUR


@pytest.mark.parametrize(
    ("headline", "body", "blamed", "mended", "why"),
    [
        (
            "Mayor took bribes from builder",
            "The mayor took bribes from a builder, a former aide told a hearing. She denies it.",
            ("took", ""),
            "Mayor took bribes from builder, aide says",
            "attribution",
        ),
        (
            "Nurse Stole From Patients",
            "A nurse stole rings from her patients, a court has heard. The trial goes on.",
            ("Stole", ""),
            "Nurse Stole From Patients, Court Told",
            "attribution",
        ),
        (
            "Steelworks will close in spring",
            "The steelworks may close in the spring if orders do not pick up. It employs many.",
            ("will", "may"),
            "Steelworks may close in spring",
            "firmly",
        ),
        (
            "Airline cuts island flights",
            "An airline plans to cut its island flights next year. Islanders object.",
            ("cuts", ""),
            "Airline to cut island flights",
            "firmly",
        ),
        (
            "Poor sleep causes migraine",
            "Poor sleep is associated with migraine in a study of nurses. More work is needed.",
            ("causes", ""),
            "Poor sleep linked to migraine",
            "firmly",
        ),
        (
            "Quill beats Johnson to harbour seat",
            "Tobias Johnson has won the harbour seat. He beat Edda Quill by a dozen votes.",
            ("Quill", "Johnson"),
            "Johnson beats Quill to harbour seat",
            "other way round",
        ),
        (
            "Driver called 999 after crash",
            "A driver did not call 999 after a crash on the moor road. He walked home.",
            ("called", ""),
            "Driver did not call 999 after crash",
            "says did not call",
        ),
        (
            "Ferry Captain Questioned Over Collision",
            "A ferry captain has not yet been questioned over a collision. He is in hospital.",
            ("Questioned", ""),
            "Ferry Captain Not Questioned Over Collision",
            "has not yet been questioned",
        ),
        (
            "Port has its busiest ever summer",
            "The port has had its busiest summer since the war. Cruise ships were the cause.",
            ("ever", ""),
            "Port has its busiest summer",
            "otherwise",
        ),
        (
            "Judge upholds ferry ban",
            "A judge has thrown out the ban on night ferries. Sailings resume soon.",
            ("upholds", ""),
            "Judge overturns ferry ban",
            "otherwise",
        ),
        (
            "Driver jailed for fourth offence",
            "A driver was jailed after nine offences. He will appeal.",
            ("fourth", "nine"),
            "Driver jailed for ninth offence",
            "says nine",
        ),
        (
            "Ferries can sail at night",
            "Ferries are banned from sailing at night. The owners object.",
            ("can", ""),
            "Ferries cannot sail at night",
            "otherwise",
        ),
        (
            "Owner shuts shipyard",
            "The owner has threatened to shut the shipyard. Talks go on.",
            ("shuts", ""),
            "Owner may shut shipyard",
            "firmly",
        ),
        (
            "COUNCIL APPROVES LIGHTHOUSE",
            "The council rejected the plan for a lighthouse. Sailors were dismayed.",
            ("APPROVES", "rejected"),
            "COUNCIL REJECTS LIGHTHOUSE",
            "says The council rejected the plan for a lighthouse",
        ),
        (
            "Council approves lighthouse",
            "The council, after a night of loud and ill-tempered argument among its members, rejected a "
            "costly and much amended scheme that would have given the town its first lighthouse. Few wept.",
            ("approves", "rejected"),
            "Council rejects lighthouse",
            "says rejected",
        ),
    ],
)
def test_a_repair_is_offered_only_if_the_verifier_accepts_it(stubbed, headline, body, blamed, mended, why):
    answers = {headline: (*NO, *blamed)}
    (finding,) = contradicted(stubbed(answers | {mended: YES})(headline, body))
    assert headline[: finding.start] + finding.suggestion + headline[finding.end :] == mended
    assert why in finding.explanation
    assert [finding.suggestion for finding in contradicted(stubbed(answers)(headline, body))] == [None]


@pytest.mark.parametrize(
    ("headline", "body", "blamed", "nonsense"),
    [
        ("Our cars were never this new", "Our cars were never older.", ("new", "older"), "older"),
        ("Town still has no address", "The town has an address.", ("still", ""), "no longer"),
        ("Town still hasn't an address", "The town has an address.", ("still", ""), "no longer"),
        ("Mayor not still in office", "The mayor is in office.", ("still", ""), "no longer"),
        ("Prices higher than ever", "Prices are low.", (" ever", ""), ""),
        (
            "Driver arrested after crash",
            "They did not arrest a driver.",
            ("arrested", ""),
            "did not arrest",
        ),
        ("Mayor never visited town", "The mayor had not visited the town.", ("visited", ""), "did not visit"),
        ("Captain questioned crew", "The captain was not questioned.", ("questioned", ""), "not questioned"),
        ("Two dead in avalanche", "Two women are feared lost in an avalanche.", ("dead", "women"), "women"),
        (
            "Pool to shut",
            "The council had said that the pool would shut.",
            ("shut", ""),
            "shut, council says",
        ),
        ("TEAM WİNS THE CUP", "The team lost the cup.", ("WİNS", ""), "WINS"),
    ],
)
def test_nonsense_is_not_offered_though_the_verifier_accepts_it(stubbed, headline, body, blamed, nonsense):
    body += " The local paper had more to say about it on Monday."
    answers = {headline: (*NO, *blamed), headline.replace(blamed[0], nonsense): YES}
    assert [finding.suggestion for finding in contradicted(stubbed(answers)(headline, body))] == [None]


@pytest.mark.parametrize(
    ("headline", "body", "wrong"),
    [
        ("Employers cut 180,000 jobs", "Employers added 180,000 jobs in March.", [("cut", "add")]),
        ("Glassmaker's sales rise 8%", "The glassmaker's sales fell 8% last year.", [("rise", "fall")]),
        ("Shop raises prices by 5%", "The shop's prices fell by 5% on Friday.", [("raises", "cuts")]),
        ("Fund lost 9% in May", "The fund was up 9% in May, its manager said.", [("lost", "gained")]),
        ("Exports up 12%", "Exports dropped 12% in May, the port said.", [("up", "down")]),
        (
            "Jobless rate rises to 5.2%",
            "The jobless rate fell to 4.1% in May.",
            [("rises", "falls"), ("5.2%", "4.1%")],
        ),
    ],
)
def test_a_wrong_direction_is_marked_at_its_own_word(headline, body, wrong):
    verdict = spacy_poshan.check(headline, body, model="fast")
    assert [(finding.text, finding.suggestion) for finding in contradicted(verdict)] == wrong
    assert verdict.numbers[0].status == ("supported" if len(wrong) == 1 else "contradicted")


@pytest.mark.parametrize(
    ("headline", "body", "mended"),
    [
        ("Mill to cut up to 400 jobs", "cut more than 400 jobs", "Mill to cut more than 400 jobs"),
        ("Mill To Cut Over 400 Jobs", "cut nearly 400 jobs", "Mill To Cut Nearly 400 Jobs"),
        ("Mill to cut over 700 jobs", "cut about 550 jobs", "Mill to cut about 550 jobs"),
        ("Mill to make 400 tonnes a month", "make 400 tonnes an hour", "Mill to make 400 tonnes an hour"),
        ("Mill to pay $400 per day", "pay $400 a week", "Mill to pay $400 per week"),
        ("Mill to pay a monthly fee of $400", "pay a fee of $400 a year", "Mill to pay a yearly fee of $400"),
    ],
)
def test_a_wrong_bound_or_period_is_mended_at_its_own_words(stubbed, checker, headline, body, mended):
    body = f"The mill will {body}, its owner said on Monday. Work goes on as usual until the spring."
    check = stubbed({mended: YES}, reader=checker.reader)
    (finding,) = [finding for finding in check(headline, body).findings if finding.suggestion]
    assert headline[: finding.start] + finding.suggestion + headline[finding.end :] == mended
    assert not any(f.suggestion for f in stubbed({}, reader=checker.reader)(headline, body).findings)


@pytest.mark.parametrize("right", ["12", "31"])
def test_a_suggested_figure_is_the_one_that_is_cited(stubbed, checker, right):
    body = "A storm destroyed 12 homes in Skerrow. It destroyed 31 homes in Tarn."
    check = stubbed({f"Storm destroys {right} homes": YES}, reader=checker.reader)
    (number,) = check("Storm destroys 57 homes", body).numbers
    assert (number.suggestion, number.evidence[0].text) == (right, right)
    assert number.explanation == f"the article says {right}"


@pytest.mark.parametrize("case", [str, str.upper])
def test_a_flagged_label_is_offered_the_articles_words(stubbed, case):
    body = 'A shelter has had a "fantastic response" to its appeal. All the dogs have homes.'
    wrong, right = (case(f"Shelter reports '{word} response' to appeal") for word in ("dismal", "fantastic"))
    check = stubbed({right: YES}, weights={"quote": {"bias": 4.0}, "support": {"entailed_1": 1.0}})
    (finding,) = contradicted(check(wrong, body))
    assert (finding.kind, finding.suggestion) == ("quote", case("fantastic response"))


def test_a_doubtful_claim_is_offered_its_missing_hedge(stubbed):
    body = "Norrby Glass could close its furnace, the firm said. No decision has been made on the site."
    answers = {"Norrby Glass could close furnace": YES}
    for doubt, mended in ((-1, ["could close"]), (-6, [])):
        check = stubbed(answers | {"Norrby Glass to close furnace": (-3, doubt, "to")})
        verdict = check("Norrby Glass to close furnace", body)
        assert verdict.status == "unverified"
        assert [finding.suggestion for finding in verdict.findings if finding.suggestion] == mended
        assert "to" not in [finding.text for finding in verdict.findings]


def test_a_right_number_is_not_set_against_a_count_of_something_else():
    body = (
        "Corran Glass announced changes at two sites on Monday. The Vale site will close in the spring. "
        "The Dunmore site, by contrast, is growing. It will hire 300 workers."
    )
    verdict = spacy_poshan.check("Vale site to hire 300 workers", body)
    assert verdict.status != "supported"
    assert not [finding for finding in verdict.findings if "says two" in finding.explanation]


def test_words_that_the_article_lacks_are_named_and_fail_only_a_strict_check(stubbed):
    lenient, strict = (stubbed({})(INVENTED, HARBOUR, strict=strict) for strict in (False, True))
    assert (lenient.label, strict.label) == ("congruent", "incongruent")
    assert lenient.status == strict.status == "unverified"
    assert lenient.findings[-1].text == "keen amateur violinist"


def test_no_words_get_two_findings(stubbed):
    body = '"We will not close the library," said the mayor, Ada Marsh. Her rival, Leo Vane, was silent.'
    headline = "Vane: 'We will not close the library'"
    assert [f.kind for f in stubbed({})(headline, body).findings if f.text == "Vane"] == ["quote"]
    doubted = stubbed({"Vane was silent": (-3, -3, "Vane")})("Vane was silent", body)
    assert [f.status for f in doubted.findings if f.text == "Vane"] == ["unverified"]


def test_the_fast_model_does_not_tick_what_it_cannot_read():
    verdict = spacy_poshan.check("Harbour chief convicted over $84m dredging deal", HARBOUR, model="fast")
    assert verdict.status == "unverified"
    statuses = {finding.kind: finding.status for finding in verdict.findings}
    assert (statuses["number"], statuses["statement"]) == ("supported", "unverified")


@pytest.mark.parametrize(
    ("headline", "body", "notice"),
    [
        ("Hafenchefin wegen Betrugs angeklagt", GERMAN, "not in English"),
        (SOUND, "Subscribe to read on.", "too short"),
    ],
)
def test_what_cannot_be_judged_is_not_checked(headline, body, notice):
    verdict = spacy_poshan.check(headline, body, model="fast")
    assert (verdict.label, verdict.status, verdict.findings) == ("congruent", "not_checked", [])
    assert notice in verdict.notice


def test_each_sentence_of_a_summary_is_checked(stubbed):
    summary = "Edda Quill was charged with fraud on Monday. She admits the charge."
    answers = {"Edda Quill was charged with fraud on Monday": YES, "She admits the charge": (*NO, "admits")}
    verdict = stubbed(answers)(summary, HARBOUR, summary=True)
    first, second = sorted((f for f in verdict.findings if f.kind == "statement"), key=lambda f: f.start)
    assert (first.status, second.status, verdict.status) == ("supported", "contradicted", "contradicted")
    assert summary[second.start : second.end] == "admits"


@pytest.mark.parametrize(
    ("headline", "body", "status"),
    [
        (
            "Council approves 400 homes",
            "Council approves 400 homes. Work starts in May.",
            "supported",
        ),
        ("Smith is guilty", "Smith is guilty, prosecutors said. The jury cleared him.", "unverified"),
        ("Vaccine causes autism", "“Vaccine causes autism” is a myth, doctors say.", "unverified"),
        ("Council approves 400 homes", "Council approves 400 homes", "not_checked"),
        (
            "Quake kills 300, officials confirm",
            "An earthquake left 30 people dead on Monday.",
            "contradicted",
        ),
    ],
)
def test_what_the_fast_model_makes_of_a_quotation_or_a_scrap(headline, body, status):
    assert spacy_poshan.check(headline, body, model="fast").status == status


def test_a_summary_of_another_story_is_unrelated():
    summary = "- A volcano erupted in Iceland.\n- They grounded flights as ash spread across Europe."
    verdict = spacy_poshan.check(summary, HARBOUR, summary=True, model="fast")
    assert verdict.reason == "unrelated"


def test_the_first_word_of_a_bullet_is_no_name():
    verdict = spacy_poshan.check("- They say Quill was charged.", HARBOUR, summary=True, model="fast")
    assert [finding.text for finding in verdict.findings if finding.kind == "name"] == ["Quill"]


def test_no_candidate_is_best_where_none_was_checked():
    record = {"headlines": [SOUND, INVENTED], "body": GERMAN}
    assert [verdict.best for verdict in spacy_poshan.check_many([record], model="fast")] == [False, False]
