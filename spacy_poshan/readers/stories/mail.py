"""A press release in an e-mail message (.eml). Its subject is the headline."""

import email
import email.policy
import logging
import re
from dataclasses import replace
from io import BytesIO
from typing import cast

from w3lib.encoding import resolve_encoding

from ...errors import InputError
from ..source import MAX_RECORD, Rows, Source
from .fields import BLANK_LINE
from .layout import split_headline
from .markup import fragment_paragraphs
from .records import document_row

#: The marks of quoted lines, and the header of a forwarded message, which repeats the subject.
_FORWARDING = re.compile(r"^(?:> ?)*+(?:(?:From|To|Cc|Date|Sent|Subject): .*|-{3,} ?\w+ [Mm]essage.*)?", re.M)
_log = logging.getLogger(__name__)


def read(source: Source) -> Rows:
    data = source.data(2 * MAX_RECORD).lstrip(b"\xef\xbb\xbf \t\r\n")
    message = email.message_from_bytes(data, policy=email.policy.default)
    if (part := message.get_body(("html", "plain"))) is None or "subject" not in message:
        raise InputError("the message has no subject or no text: if the story is attached, save that file")
    if attached := [name for x in message.walk() if (name := x.get_filename()) and not x["content-id"]]:
        _log.warning("%s: attachments are not read, such as %r", source.name, attached[0])
    encoding = source.options.encoding or resolve_encoding(part.get_content_charset(""))
    stream = BytesIO(cast(bytes, part.get_payload(decode=True)))
    text = replace(source, stream=stream, options=replace(source.options, encoding=encoding)).document()
    if part.get_content_subtype() == "html":
        text = "\n\n".join(fragment_paragraphs(text))
    blocks = BLANK_LINE.split(_FORWARDING.sub("", text).strip())
    headline, rest = split_headline([(" ".join(x.split()), 0) for x in (message["subject"], *blocks)])
    yield document_row(headline, rest, source.name, source.name)
