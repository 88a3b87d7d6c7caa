"""Capitalised words that are not names, or not all of one, and the words around names."""

from .tables import words

#: What stands before or after a person's name.
TITLES = words(
    """mr mrs ms miss dr prof professor sir dame lord lady sen sens senator rep reps representative gov
    governor gen lt col sgt capt maj adm rev president vice prime minister secretary mayor judge chief
    chairman chairwoman chancellor ambassador commissioner director leader officer sheriff detective det
    attorney general congressman congresswoman speaker ex former jr sr pres sec deputy"""
)
#: Written with capitals, but the name of no person, body or place.
NOT_NAMES = words(
    """i ok tv ceo cfo coo cto mp msp mep mla pm vp veep ag da dj gp dna gdp gnp cpi ppi ipo suv rv dui dwi
    hiv std ptsd adhd pc ai ufo id ided iq er icu hq cctv gps dvd cd vip mvp qb lgbt lgbtq faq rip pr hr pac
    atm am ad bc gi mia od psa eo no potus flotus internet web op ii iii iv mph ppe eps qtr qtly qtrly mln
    dlr pct ct shr div mth yr stg bln inc corp co ltd plc llc dept gmt utc bst et est edt cst cdt pst pdt
    intl dad mum mom"""
)
#: Small words inside a name, which an acronym may skip.
LINKS = words("of for and the on de del da di van von der al el bin la le")
#: After one of these, a word such as "bill" or "grant" before a surname is a first name.
PERSON_LEADS = TITLES | words("for with by from against says")
#: A name after one of these is likely a place.
PLACE_LEADS = words("in near at outside across around")
#: A capital after one of these is the city, and not the government.
CITY_LEADS = PLACE_LEADS | words(
    "to from into central downtown visit visits hit hits rock rocks leave leaves reach reaches"
)
#: Endings that make an adjective, an inhabitant or a follower of a name.
NAME_ENDINGS = words("n ns an ans ian ians er ers ese i is ish ism ist ists")
#: What follows a speaker's name.
SAYING = words("says said say tells told warns claims insists admits denies urges vows slams")
