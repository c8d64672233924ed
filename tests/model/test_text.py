import re

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitegen.model.text import RichText, plain_source, plain_text

PIECES = [
    *"<>&\\`'\"/ ab;#{}$é\r\x0c",
    "<i>",
    "</i>",
    "<b>",
    "</sub>",
    "<script>",
    "</script>",
    "&amp;",
    "&lt;",
    "&#0;",
    "&#173;",
    "&#xfb01;",
    "Ã©",
    "Õs",
]
sources = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=14).map("".join)


@pytest.mark.parametrize(
    ("source", "html"),
    [
        (
            "CO<SUB>2</SUB> and <em>all</em> <italic>that</italic>",
            "CO<sub>2</sub> and <i>all</i> <i>that</i>",
        ),
        ('<p onclick="x()">One.</p><p>Two.<br>Three</p>', "One. Two. Three"),
        ('<a href="javascript:x()">link</a><img src=x onerror=y()>', "link"),
        ("before<script>alert(1)</script> after", "before after"),
        ("<jats:sc>Small</jats:sc> <i class='x'>caps", "Small <i>caps</i>"),
        ("<b><i>crossed</b></i>", "<b><i>crossed</i></b>"),
        ("if a<b and c>d then p < 0.05", "if a&lt;b and c&gt;d then p &lt; 0.05"),
        ("if a<b>c holds", "if a&lt;b&gt;c holds"),
        ("the <unk> token", "the &lt;unk&gt; token"),
        (
            "R&D, F&aacute;tima &amp; &#8364;5, &copy=2 &nonesuch;",
            "R&amp;D, Fátima &amp; €5, &amp;copy=2 &amp;nonesuch;",
        ),
        ("&lt;script&gt;", "&lt;script&gt;"),
        (
            r"Q\&A, 50\%, \'Emile, Schr{\"o}der, \c{c}a, \textit{x}",
            "Q&amp;A, 50%, Émile, Schröder, ça, <i>x</i>",
        ),
        (r"From $5 to $10, \beta and ``quotes''", r"From $5 to $10, \beta and “quotes”"),
        (r"7\times, Hi\rightarrowEn, \alpha=0, \other", r"7×, Hi→En, α=0, \other"),
        (r"C:\beta and pdf\alpha.pdf", r"C:\beta and pdf\alpha.pdf"),
        (r"Bj\o rn, Mart\'{\i}n, {\em Fran\c cois}", "Bjørn, Martín, <i>François</i>"),
        (
            r"\documentclass{aastex}\usepackage{bm}\begin{document}$x^2$\end{document}",
            '<math alttext="x^2"><msup><mi>x</mi><mn>2</mn></msup></math>',
        ),
        (
            "de\x0cned payo\x0b, re\rect, fl\ructuate, e\x0ecient",
            "defined payoff, reflect, fluctuate, efficient",
        ),
        ("\ufb01scal so\xadft\u200b\xa0space\ttab\x85", "fiscal soft space tab…"),
        ("Ã¶konomische â€œTheorieâ€\x9d", "ökonomische “Theorie”"),
        ("the bankÕs Òsocial effectsÓ, 289Ð326", "the bank’s “social effects”, 289–326"),
        ("RELAÇÕES, Óscar and Ñandú", "RELAÇÕES, Óscar and Ñandú"),
    ],
)
def test_only_emphasis_and_indices_survive(source, html):
    assert RichText.from_source(source).html == html


@given(sources)
def test_the_html_is_always_safe_and_says_what_the_plain_text_says(source):
    rich = RichText(RichText.from_source(source).without_mathml())
    assert "<" not in re.sub("</?(i|b|sub|sup)>", "", rich.html)
    shown = lxml.html.fragment_fromstring(f"<p>{rich.html}</p>").text_content()
    assert shown.split() == rich.as_plain().split()


@given(sources)
def test_a_value_can_be_written_so_that_it_reads_back(source):
    rich, plain = RichText.from_source(source), plain_text(source)
    assert RichText.from_source(rich.as_source()) == rich
    assert plain_text(plain_source(plain)) == plain


def test_deep_nesting_keeps_its_words():
    assert RichText.from_source("<i>" * 5000 + "deep").html == "<i>" * 8 + "deep" + "</i>" * 8
