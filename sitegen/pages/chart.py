"""Output per year as a small inline chart."""

from markupsafe import Markup

_FEWEST_YEARS = 10


def year_chart(counts: dict[int, int]) -> Markup:
    """One unit is a year wide and a document high; the stylesheet gives the size."""
    years = sorted(year for year in counts if year)
    if not years:
        return Markup()
    last = years[-1]
    first = min(years[0], last - _FEWEST_YEARS + 1)
    peak = max(years, key=counts.__getitem__)
    top = max(counts[peak], 4)
    bars = "".join(
        [
            f'<rect x="{year - first}.1" y="{top - counts[year]}" width=".8" height="{counts[year]}">'
            f"<title>{year}: {counts[year]}</title></rect>"
            for year in years
        ]
    )
    summary = (
        f"Documents per year, {years[0]} to {last}. The most, {counts[peak]}, are from {peak}."
    )
    return Markup(
        f'<figure class="chart"><svg viewBox="0 0 {last - first + 1} {top}" preserveAspectRatio="none"'
        f' role="img" aria-label="{summary}">{bars}</svg><figcaption><span>{first}</span>'
        f"<span>per year, at most {counts[peak]:,}</span><span>{last}</span></figcaption></figure>"
    )
