"""The words with which news reports speech, and those that a quotation may shorten."""

from .tables import words

#: Verbs that can stand before their subject as well as after it: "…, says Vane".
REPORTING = words(
    """say says said tells writes wrote adds added admit admits admitted argue argues argued explains
    explained insist insists insisted recalls recalled replied warn warns warned claims boasts brags fumes"""
)
#: Verbs whose subject is the speaker of a quotation that follows.
SPEAKING = REPORTING | words(
    """tell told accuses brands branded calls called claimed concedes condemn condemns condemned criticises
    criticizes declares declared describe describes described hail hails hailed praises praised slam slams
    slammed urge urges urged vows vowed blasts decries dubs laments mourns remembers"""
)
#: The same in an article. In a headline, "Marsh accused" and "PM asked" are passives.
NARRATING = SPEAKING | words("saying adding accused asked commented continued noted posted responded stated")
#: Common words that a quotation cannot lose or change and stay the same.
WEIGHTY = words("will would may could should all some more most before after")
HEDGES = words("may might could if unless")
CONTRACTIONS = {"ll": "will", "re": "are", "ve": "have", "m": "am", "s": "is", "d": "had"}
#: What is left of a verb before "n't", where that is no word.
CLIPPED = {"wo": "will", "ca": "can", "sha": "shall", "ai": "is"}
