"""Words with which a sentence takes back an earlier one."""

import re

from .tables import verbs, words

REVERSALS = verbs(
    "refute debunk retract overturn overrule quash reverse revoke rescind annul disallow acquit "
    "exonerate revise scrap"
) | words(
    """false falsely untrue hoax fake baseless unfounded myth rumour rumours rumor rumors incorrect
    incorrectly wrongly mistaken mistakenly erroneous erroneously error correction corrected withdrew
    withdrawn"""
)
#: These take a sentence back too seldom to count against it, but often enough that they must be read.
OBJECTION = re.compile(r"n['’]t\b|\b(?:not?|never|den[iy]\w+)\b|^\W*(?:but|however|yet|instead)\b", re.I)
