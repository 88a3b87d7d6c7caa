"""Quoted from Rahul Mishra and Shuo Zhang, "POSHAN: Cardinal POS Pattern Guided Attention for News Headline
Incongruence", CIKM 2021. These are the paper's figures, on its own data; nothing here is measured by us.
"""

from .pairs import Pair

#: The example of its Figure 6. Each sentence is a paragraph here, so that AHDE has two to choose between.
FIGURE = Pair(
    "Immigration Expert: US Will Have 100 Million New Immigrants in Next 50 Years",
    "These projections show that new immigrants and their descendants will drive most U.S. population growth "
    "in the coming 50 years, as they have for the past half-century.\n\nAmong the projected 441 million "
    "Americans in 2065, 78 million will be immigrants and 81 million will be people born in the U.S. to "
    "immigrant parents.",
    "incongruent",
)

#: Macro-F1 and AUC, from Tables 3 and 5.
NELA17 = {
    "svm": (0.622, 0.637),
    "lstm": (0.642, 0.663),
    "posat": (0.648, 0.669),
    "bert-pair": (0.677, 0.683),
    "ahde": (0.685, 0.697),
    "musem": (0.752, 0.769),
    "paper": (0.765, 0.783),
}
DERIVED_NELA17 = {
    "svm": (0.608, 0.610),
    "lstm": (0.627, 0.639),
    "posat": (0.624, 0.637),
    "bert-pair": (0.642, 0.658),
    "ahde": (0.653, 0.659),
    "musem": (0.703, 0.721),
    "paper": (0.748, 0.763),
    "paper-no-pattern": (0.726, 0.742),
    "paper-no-phrase": (0.731, 0.749),
    "paper-headline-encoder": (0.648, 0.669),
    "paper-static-vectors": (0.716, 0.736),
    "paper-bigru": (0.746, 0.761),
    "paper-lstm": (0.741, 0.759),
    "ahde-no-attention": (0.593, 0.595),
    "ahde-sentences": (0.649, 0.653),
    "ahde-word2vec": (0.610, 0.618),
    "ahde-bigru": (0.652, 0.657),
    "ahde-lstm": (0.641, 0.648),
}
