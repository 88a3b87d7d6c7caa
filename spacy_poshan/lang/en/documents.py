"""The words that stand around a headline at the top of a draft, a press release or an e-mail."""

from .calendar import MONTH_NUMBERS, WEEKDAYS
from .tables import words

#: A line with no other words, figures aside, is a section's name, a date or a stamp.
LABEL_WORDS = words(
    """news business sport sports politics world local national international home uk us opinion comment
    analysis features feature exclusive breaking latest update updated economy finance money markets health
    science technology tech environment climate education crime courts culture arts entertainment lifestyle
    life style travel transport property food weather football obituary obituaries community special report
    real estate and for not the st nd rd th am pm a p m at gmt bst et est
    draft confidential sample copy proof preview publication distribution internal use only do statement
    advisory press media"""
).union(WEEKDAYS, MONTH_NUMBERS)

# Regular expressions, which take no notice of case.
#: Marks the rest of the line as the headline.
HEADLINE_LABEL = r"(?:headline|hed|title)\s*:"
_RELEASE = r"(?:(?:for )?immediate release|(?:press|news|media) (?:release|advisory|statement))"
#: What may stand before a headline on its line, or in a message's subject.
HEADLINE_PREFIX = (
    rf"{HEADLINE_LABEL}|(?:re|fwd?|subject)\s*:|(?:{_RELEASE}|embargoed)\s*(?:[:|]|[-–—]\s)"
    rf"|\[(?:ext|external|embargoed|{_RELEASE})\]:?"
)
#: A press release's notice, or how to reach its sender.
RELEASE_LINE = (
    rf"\A\W*(?:{_RELEASE}(?:\W*\Z|\W* (?:from|no)\b|\W+\d)|for (?:immediate )?release\b"
    r"|(?:under |strict(?:ly)? )?embargo(?:ed\b|\s*:| until)|not for (?:publication|release|broadcast)"
    r"|(?:(?:press|media|news) )?(?:contacts?|[ei]nquiries)(?: \w+)?\s*(?::|\Z)|for (?:more|further) info"
    r"|(?:tel|telephone|phone|mobile|fax|e-?mail|web|website)\.?\s*:|p\.?o\.? box \d)"
    r"|\w@[\w-]+\.\w|(?:www\.|https?://)\S+\Z|(?:\d{3}[-.]\d{4}|(?:\d[ ()-]{0,2}){9}\d)\s*(?:[|/•]|\Z)"
    r"|\A\d+ [\w .]{1,30} (?:street|st|road|rd|avenue|ave|lane|drive|way|boulevard|blvd)\.?(?:,|\Z)"
    r"|(?-i:, [A-Z]{2} \d{5}(?:-\d{4})?|\b[A-Z]{1,2}\d\d? \d[A-Z]{2})\Z"
)
#: The name of a body or an office, as a letterhead has it.
SENDER = (
    r"(?i)\b(?:company|co|corporation|corp|inc|ltd|llc|plc|group|bank|trust|council|association|society|union"
    r"|foundation|institute|university|college|school|hospital|police|authority|agency|office|department"
    r"|centre|center|service|services|relations|communications|director|manager|officer)(?:\.?\Z| of | for )"
)
#: A byline, a field of a draft, or a rule.
CREDIT_LINE = (
    r"(?:by|words by|written by) (?-i:[A-Z][\w.'’-]* [A-Z])|\W+\Z"
    r"|(?:slug|by|byline|author|date|published|updated|section|category|desk|status|word count"
    r"|standfirst|subhead|dek|from|to)\s*:"
)
#: A line that ends in one of the first goes on in the next. One that opens with one of the second goes on.
DANGLING_WORDS = words("the a an and or of to in on for from with at by as than into its their")
CONTINUING_WORDS = words("to of and")
#: What display text holds beside its claims: credits, labels, links and calls to action. A verbose pattern.
NO_CLAIM = r"""
    (?: \A | [(\[|] | (?<=[.!?\n:;–—]) | (?<=\s-) ) [ ]{0,3} (?:
        (?i: (?:photo(?:graph)?|picture|image|illustration|video|graphic|credit|source)s?(?:\ credit)?
             (?:\ by|\ courtesy|[ ]?[:/]) )
        (?: [ /]{1,3} (?:[A-Z][\w&'’.,-]*+|for|via|of|the|and|supplied|handout|file) ){1,9}
        (?:(?![ ]?\w)|(?<=\.))
      | (?i: (?:tap|click|swipe)\ (?:here|up|to|for)\b | (?:read|find\ out|learn)\ more\b
           | (?:full\ story|link\ in\ bio)\b
           | follow\ (?:live|our|us)\b | (?:subscribe|sign\ up)\ (?:now|here|for|to)\b ) [^.!?\n]*
      | (?i: (?:file|stock|library|archive)\ (?:photo|picture|image) | breaking(?:\ news)? | file
           | watch(?:\ live)? | listen | live | exclusive | pictured | details | more(?:\ here)? )
        (?=[ ]?(?:[:.)|–—-](?!\w)|\Z))
      | (?:AP\ Photo|REUTERS|Reuters|AFP|EPA|PA(?:\ Media|\ Wire)?|Getty(?:\ Images)?)(?:/[^\n)]*|(?=\)|\Z))
    ) [.!:)\]]? (?:\ [–—-](?=\ ))?
    | ©[^\n]* | https?://\S+ | (?<!\S)\#[A-Za-z]\w*(?=\s*(?:\#|http|\Z))
    | \((?i:left|right|cent(?:re|er)|pictured|[LRC])\)
"""
