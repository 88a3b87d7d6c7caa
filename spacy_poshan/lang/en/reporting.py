"""Words with which an article attributes a claim, or hedges it."""

from .tables import verbs, words

REPORTING = verbs("say claim allege argue warn insist believe accuse suggest contend assert") | words(
    "said told"
)
ALLEGING = verbs("allege accuse deny suspect") | words("allegedly allegation allegations charged suspicion")
#: Where things are "heard" and "told".
HEARINGS = words("court jury inquest inquiry tribunal trial hearing")
#: From an article's hedge to what stands before the verb in a headline.
HEDGES = {
    **{modal: modal for modal in ("may", "could", "might")},
    **dict.fromkeys(verbs("consider weigh propose threaten"), "may"),
    **dict.fromkeys(words("possible possibly proposal proposals"), "may"),
    **dict.fromkeys(verbs("expect") | words("likely due"), "expected to"),
    **dict.fromkeys(verbs("plan intend aim") | words("will would"), "to"),
}
#: Verbs that assert a cause, and the words of an article that has only a link.
CAUSING = verbs("cause trigger spark drive prompt") | words("drove")
LINKING = verbs("link associate correlate") | words("association correlation")
#: Words that overstate, or are out of date, each with what can always stand in its place.
WEAKER = {
    "still": ("no longer",),
    "no longer": ("still",),
    "already": ("not yet",),
    "proven to": ("thought to",),
    "all": ("most", "some"),
    "most": ("some",),
    "more than": ("nearly",),
    "nearly": ("more than",),
    "because of": ("after",),
    "due to": ("after",),
    "because": ("after",),
    "cause of": ("possible cause of",),
    "will": ("may",),
    "proves": ("suggests",),
    "shows": ("suggests",),
    "before": ("after",),
    "after": ("before",),
    "convicted": ("accused", "charged"),
    "convicted of": ("charged with",),
    "charged with": ("held over",),
    "current": ("former",),
    "serving": ("former",),
    "confirmed": ("suspected",),
    "certain to": ("likely to",),
    "definitely": ("probably",),
    "always": ("sometimes",),
}
#: Words that only add force or reach, so that a sentence stands without them.
INTENSIFIERS = words("ever altogether permanently entirely completely totally unanimously forever outright")
