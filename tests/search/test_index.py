import json
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lunr.builder import Builder
from lunr.index import Index

from sitegen.model.words import fold
from sitegen.search import layout
from sitegen.search.cuts import cut, shard_of
from sitegen.search.postings import decode, encode_runs, head, splice
from sitegen.search.stems import STOP_WORDS, stem
from tests.support.invented import as_redif, invent
from tests.support.project import exported, paper

rows = st.lists(st.tuples(st.integers(0, 4095), st.integers(0, 2**24)), max_size=8).map(sorted)


def run_of(start, some):
    ids, values = (np.array([row[column] for row in some], np.int64) for column in (0, 1))
    return encode_runs(["t"], ids * 0, ids + start, [values], start).get("t", head(start))


@given(st.lists(st.tuples(st.integers(0, 3), rows), max_size=8))
def test_a_spliced_list_holds_the_last_rows_of_each_block(changes):
    postings = ""
    for block, some in changes:
        postings = splice(postings, run_of(block * 4096, some))
    latest = sorted(dict(changes).items())
    assert list(decode(postings, 2)) == [
        [block * 4096 + n, value] for block, some in latest for n, value in some
    ]
    assert json.dumps(postings) == f'"{postings}"'


@given(st.dictionaries(st.text("abя", min_size=1, max_size=6), st.integers(1, 90), max_size=60))
def test_a_shard_is_small_unless_one_list_fills_it(sizes):
    terms = sorted(sizes)
    shards = cut(terms, [sizes[term] for term in terms], 64)
    assert sorted(child for cuts in shards.values() for child in cuts) == sorted(
        shards.keys() - {""}
    )
    for prefix in shards:
        held = sum(size for term, size in sizes.items() if shard_of(term, shards) == prefix)
        assert held <= max(64, sizes.get(prefix, 0) + 8)


def test_the_weights_in_lunr_json_are_those_that_lunr_works_out(project):
    seeded = random.Random(1)
    project.write("a.rdf", as_redif(invent(seeded, n) for n in range(60))).build()
    builder = Builder()
    builder.ref("handle")
    for name, boost in zip(layout.FIELDS, layout.BOOSTS, strict=True):
        builder.field(name, boost)

    def stems(text):
        return [stem(word) for word in fold(text).split() if word not in STOP_WORDS]

    for line in exported(project.content):
        names = fold(" ".join(author["name"] for author in line["authors"])).split()
        prose = {
            "title": line["title"],
            "abstract": line["abstract"],
            "keywords": " ".join(line["keywords"]),
        }
        builder.add(
            {"handle": line["handle"], "author": names, **{k: stems(v) for k, v in prose.items()}}
        )
    theirs, ours = (
        builder.build(),
        Index.load((project.output / "search/lunr.json").read_text("utf-8")),
    )
    for term in theirs.inverted_index:
        scores = []
        for index in (theirs, ours):
            query = index.create_query(list(layout.FIELDS))
            query.term(term, use_pipeline=False)
            scores.append({result["ref"]: result["score"] for result in index.query(query)})
        assert scores[1] == pytest.approx(scores[0], abs=0.005)


def test_above_its_limit_lunr_json_is_left_out_and_the_setting_named(project):
    project.write("site.toml", "lunr_json_limit = 1").write("a.rdf", paper(1)).build()
    assert (project.output / "search/lunr.json").exists()
    assert "lunr_json_limit" in project.write("b.rdf", paper(2)).run().stderr
    assert not (project.output / "search/lunr.json").exists()
