"""Small PDF files, in Helvetica and Windows-1252."""


def pdf(text, title="", *, author="", heading=""):
    """A form feed starts a page. `title` and `author` are embedded, and `heading` is set large."""
    pages = text.split("\f")
    kids = b" ".join(b"%d 0 R" % (5 + 2 * n) for n in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[%s]/Count %d>>" % (kids, len(pages)),
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
        b"<</Title%s/Author%s>>" % (_string(title, "utf-16"), _string(author, "utf-16")),
    ]
    for number, page in enumerate(pages):
        large = _lines(heading, 20) if heading and not number else b""
        stream = b"BT 50 800 Td %s %s ET" % (large, _lines(page, 10))
        objects += [
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>"
            b"/Contents %d 0 R>>" % (len(objects) + 2),
            b"<</Length %d>>\nstream\n%s\nendstream" % (len(stream), stream),
        ]
    return _file(objects)


def _string(text, encoding="cp1252"):
    return b"<%s>" % text.encode(encoding).hex().encode()


def _lines(text, size):
    shown = b" ".join(_string(line) + b" '" for line in text.split("\n"))
    return b"/F %d Tf %d TL %s" % (size, size * 1.3, shown)


def _file(objects):
    body, table = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, content in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%s\nendobj\n" % (number, content)
    trailer = b"trailer\n<</Size %d/Root 1 0 R/Info 4 0 R>>\n" % (len(objects) + 1)
    return body + table + trailer + b"startxref\n%d\n%%%%EOF\n" % len(body)
