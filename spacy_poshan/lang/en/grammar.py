"""Enough of English word classes to tell what a number stands beside."""

from .tables import verbs, words

AUXILIARIES = words("is are was were be been being has have had will would can could may might must should")
#: What stands before a verb with no ending.
VERB_LEADS = words("to will would can could may might must should")
FUNCTION_WORDS = AUXILIARIES | words(
    """a an the this that these those its his her their our your my it he she they we you i us them him of
    in on at to for from by with without within into onto over under above below about around after before
    since until during between among amid against across through per via near off out up down than as and or
    but nor so if when while where who whom whose which what why how because though although not no all any
    some each every another other just only still also now then yet even both there here do does did says
    said say vs versus despite including plus like ago"""
)
#: The commonest of other languages in Latin script, less those that are English words or parts of names.
FOREIGN_FUNCTION_WORDS = words(
    """il lo gli che non una uno nel nella sul sulla della delle dei degli alla è e ha sono les des du un
    une et est au aux pour avec dans sur pas qui à en los las y que por para con se su sus es tras o os em
    um uma não na ao der das und ist ein eine einen mit für auf nach im zu zum zur bei wegen nicht sich
    gegen het een voor naar op niet bij och att på för är og til af av ikke w z się nie ja ei ve bir için
    dan yang untuk și în"""
)
#: What befell those who are counted.
STATES = words(
    """dead killed injured hurt wounded missing arrested charged held rescued shot sick ill die died dies
    trapped feared found jailed detained homeless displaced evacuated hospitalized hospitalised stabbed
    indicted sentenced drowned drown aboard accused convicted slain"""
)
#: Plurals without an "s", and other words that show a number to be a count.
COUNTED = STATES | words(
    """people men women children police staff personnel crew cattle sheep deer fish aircraft feet teeth mice
    geese youth more others new"""
)
#: Words that stand beside an amount and name nothing that it measures.
NOT_NOUNS = words(
    """last next today yesterday tomorrow earlier later higher lower less apiece compared worth total totals
    totalled totaled reach reaches reached hit hits stood stands came come comes get got went go million
    billion mln bln percent pct cent dlrs monday tuesday wednesday thursday friday saturday sunday"""
)
SINGULAR_VERBS = words(
    """earns quits gets makes takes goes becomes settles opens unveils announces agrees sells buys tops gives
    adds loses sues seeks sees tells asks warns admits denies reveals begins arrives comes brings keeps
    fails confirms expects reopens explodes disappears sets puts"""
)
NOT_PLURAL = SINGULAR_VERBS | words("news series plus crisis analysis gas always perhaps sometimes towards")
CASUALTY_VERBS = verbs(
    "kill injure wound hurt arrest charge shoot stab rescue detain sicken claim leave jail"
)
FATES = {
    **dict.fromkeys(verbs("kill die") | words("dead death deaths slain fatalities"), "killed"),
    **dict.fromkeys(verbs("injure wound hurt hospitalise hospitalize") | words("injuries"), "injured"),
}
#: Words that lead into a count without an ending that marks them as verbs.
COUNT_LEADS = CASUALTY_VERBS | words(
    """hit cut add lose lost win won get got take took make made give gave find found hold held buy bought
    sell sold pay paid spend spent see saw seize save hire fire axe lay sack free nab bust shot stole steal
    left top reach score need want seek face sue ban close open shut build built send sent bring brought
    raise rise rose fall fell drop gain jump turn beat toll total least most nearly almost roughly last next
    first final past additional extra further record net loss profit shr rev age number now dead draw drew
    put set meet met name pick use keep kept run ran ate eat catch caught lead led off mere massive huge
    ahead behind maybe
    alleged possible minus negative"""
)


def is_counted(word: str) -> bool:
    """Whether a word in lower case is a plural, or another word that follows counts."""
    if word in COUNTED:
        return True
    is_plural = word[-1] == "s" and word[-2:] not in ("ss", "us", "'s", "is", "s") and word not in NOT_PLURAL
    return is_plural and word[0].isalpha() and word not in FUNCTION_WORDS


PREPOSITIONS = words("of in on at to for from by with into over under about after before as against out up")
#: Those without an ending.
PLURALS = words("police people media staff")
