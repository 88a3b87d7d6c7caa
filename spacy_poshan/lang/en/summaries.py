"""The words that a language model puts around a summary."""

from .tables import verbs, words

#: Text that has no other words speaks of the summary, and says nothing of its subject.
FRAME_WORDS = words(
    """sure thing got thanks gladly understood alright i ve have kept will long total approx certainly
    absolutely okay ok course here below above following follows is are s it this these the a an my your of in
    on to for from with and as about based solely strictly only however according overall summary summarize
    summarise summarized summarised summarizing overview recap tl dr tldr conclusion note answer markdown
    passage article text news story source sources concise brief short quick provided given requested core key
    main important information piece pieces point points takeaway takeaways highlights details facts covering
    covered covers described describes discusses mentioned include includes including what happened says
    rundown can be great question thank you happy reading"""
)
#: Plurals that head a list far more often than they are verbs.
TOPICS = words(
    """actions aims benefits causes challenges changes charges claims comments concerns conditions costs cuts
    details effects factors features figures highlights impacts issues matters measures numbers plans points
    profiles questions reasons records remarks reports results risks shares signs steps targets updates"""
)
#: Words that assert something of a subject without a verb.
PREDICATES = words(
    """guilty innocent corrupt bankrupt dead missing safe unsafe illegal up down no not false untrue myth fake
    debunked denied ruled alleged unconfirmed rumour rumor rumoured rumored last previously formerly"""
)

# Regular expressions, which take no notice of case.
_COUNT = r"(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten)"
#: How long the summary is.
LENGTH = (
    rf"(?:(?:within|under|(?:less|fewer) than|exactly|approximately|around) )?\b{_COUNT}[ -](?:key |main )?"
    r"(?:word|sentence|paragraph|bullet|(?:bullet )?point|takeaway)s?\b(?: or (?:less|fewer))?"
    r"|word(?:s:| count)\W+\d+"
)
_TELLS = verbs(
    "discuss describe mention note report state highlight detail recount explain cover outline say add"
    " emphasize emphasise summarize summarise address announce reveal profile examine explore conclude"
)
_SOURCE = r"(?:the|this) (?:(?:provided|given|news) )?(?:passage|article|text)"
#: Words that open a sentence and leave its claim to what follows.
OPENING = (
    r"(?:point \d\d?[.:]|\d\d?[.)])(?: +|\Z)"
    rf"|{_SOURCE} (?:(?:also|then|further|briefly|mainly|primarily) )?"
    r"(?:(?:opens|begins|concludes|ends) (?:by \w+ing|with)|(?:provides|contains) (?:\w+ )?information \w+"
    rf"|(?:is|talks) about|(?:focuses|reports|touches) on|{'|'.join(sorted(_TELLS))}) (?:that |how )?"
    r"|(?:(?:here|below)(?: is|['’]s) )?(?:an? |the )?(?:(?:concise|brief|short) )?summary of "
    rf"(?:{_SOURCE} (?:about|on) |(?!{_SOURCE}))"
)
#: A preamble, up to any colon or dash, or to what it says that the summary is about.
PREAMBLE = (
    r"\W*(?:(?:here|below|the following)(?: is| are|['’]s)\b[^:]*?\b(?:summary|overview|points|takeaways)"
    r"|th(?:is|e) summary (?:covers|captures|reflects))"
    r".*?(?:[:;–—]| - |(?P<about>(?<!based) (?:about|on|regarding|including) )|\Z) *"
)
#: A sign-off, an offer or a bare link, up to any colon.
CHAT = (
    r"[^\w\"'“‘]*(?:(?:please |just )?(?:let me know|feel free to)|want me to"
    r"|(?:i )?hope (?:th(?:is|at)(?: summary)? (?:helps|meets|is help)|you f[io]u?nd)"
    r"|(?:would|do) you (?:like|want|need) (?:me|an?|any|more)|is there anything else"
    r"|(?:(?:i(?:['’][dm]| would| am)(?: be)? )?(?:happy|glad) to|i can) (?:help|summari[sz]e)"
    r"|if you(?: have| need| want| would| require|['’]d)\b.*\b(?:let me know|feel free|just ask|i can)"
    r"|https?://\S+\Z)[^:]*:? *"
)
_CITED = r"(?:source|passage|doc|document|cite:)s? ?"
#: "[1]", "[1, 3-4]" or "(Source 2)", with any link, or else "Source 2:" or "According to source 2,".
CITATION = (
    rf" ?(?:\[?[\[【]\^?|[\[(]{_CITED})(?P<marked>\d\d?(?: ?[,–-] ?(?:{_CITED})?\d\d?)*)"
    r"[\]】)]\]?(?:\(\S+\))?"
    rf"|(?P<led>(?<=according to) )?\b{_CITED}(?P<named>\d\d?)(?(led)(?=, )|\**:\** )"
)
#: What states nothing, whatever its words: references, a footnote, a table's header, an opaque mark.
APPARATUS = (
    r"^[#* ]*(?:sources|references|citations)[:* ]*(?:\s+(?:[-*] )?\[\^?\d+\](?! (?-i:[a-z]+ )).*)+"
    r"|^\[\^\d+\]:.*|^.*\|.*\n *\|? ?:?--[-:| ]*\|[-:| ]*\r?$|【\d+:\d+†\w+】|(?<=[.,])[¹²³⁴-⁹]+"
)
