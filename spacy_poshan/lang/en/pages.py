"""What English news sites call the parts of a page, as regular expressions."""

from .tables import words


def _any(listing: str) -> str:
    return rf"\b(?:{'|'.join(listing.split())})\b"


# The names of classes and ids.
COMMENTS = _any("comments comment.list disqus")
FURNITURE = _any(
    r"""ads? advert\w* author.(?:bio|box|info) breadcrumbs? byline caption consent cookies? copyright gallery
    more.(?:stories|from|on) most.(?:read|popular|viewed) newsletter outbrain promo\w* read.(?:more|next)
    recirc\w* recommend\w* related share(?!.price) sharing sign.?up sponsored subscribe taboola trending
    video.(?:player|resource|playlist)"""
)
PART_OF_STORY = _any(
    """stand.?first dek deck lede lead intro sub.?head(?:line|ing)? sub.?title strap.?line summary fact.?box
    fact.?file facts info.?box key.?points highlights glance"""
)
STANDFIRST = _any("stand.?first dek deck sub.?head(?:line|ing)? sub.?title strap.?line summary")
#: Whole classes, of what is hidden, struck out or a caption.
NOT_TEXT_CLASSES = words(
    """caption d-none hidden hide image-caption image-credit invisible is-hidden line-through photo-caption
    photo-credit screen-reader-text sr-only strike strikethrough u-hidden visually-hidden visuallyhidden
    wp-caption-text"""
)
#: The start of a line that points away from the story.
POINTER = (
    r"(?i)(?:read (?:more|next|also)|also read|related(?: \w+)?|see also|more)\s*[:|>»]"
    r"|advert(?:isement)?\W*\Z|(?:story|article) continues below"
)
#: The last word of a newspaper's name.
PAPERS = words(
    """advertiser argus bulletin chronicle courier daily dispatch echo examiner express gazette herald journal
    mail mercury news observer post press sentinel standard telegraph times tribune"""
)
