"""OAI-PMH replies."""

from xml.sax.saxutils import escape


def record(number, title=None, stamp="2020-01-01", **elements):
    """`date=[…]` repeats `dc:date`."""
    elements = {"title": f"Paper {number}" if title is None else title, **elements}
    fields = "".join(
        f"<dc:{name}>{escape(value)}</dc:{name}>"
        for name, values in elements.items()
        for value in ([values] if isinstance(values, str) else values)
    )
    return (
        f"<record><header>{_header(number, stamp)}</header><metadata>"
        '<oai_dc:dc xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/" '
        f'xmlns:dc="http://purl.org/dc/elements/1.1/">{fields}</oai_dc:dc></metadata></record>\n'
    )


def deleted(number, stamp="2020-01-01"):
    return f'<record><header status="deleted">{_header(number, stamp)}</header></record>\n'


def reply(body, date="2020-01-02T03:04:05Z"):
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">'
        f"<responseDate>{date}</responseDate><request>x</request>\n{body}</OAI-PMH>"
    )


def listed(*parts, **options):
    return reply(f"<ListRecords>{''.join(parts)}</ListRecords>", **options)


def _header(number, stamp):
    return f"<identifier>oai:example.org:{number}</identifier><datestamp>{stamp}</datestamp>"
