import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitegen.model.handle import archive_of, archive_path, document_path, series_of, series_path

parts = st.lists(
    st.sampled_from([*"aAv1:_-./\\?%é", "con", "index", "--", "x" * 70]), min_size=1, max_size=5
).map("".join)
handles = (
    st.builds(
        "{}:{}:{}:{}".format,
        st.sampled_from(["RePEc", "RuPEc"]),
        st.just("abc") | parts,
        st.just("wpaper") | parts,
        parts,
    )
    | parts
)


@pytest.mark.parametrize(
    ("handle", "path"),
    [
        ("RePEc:exe:wpaper:9401", "papers/exe/wpaper/9401.html"),
        ("repec:EXE:Wpaper:WP_12", "papers/exe/wpaper/wp_12.html"),
        ("RePEc:awu:journl:v:3:y:2009:i:2:p:1-20", "papers/awu/journl/v_3_y_2009_i_2_p_1-20.html"),
        ("RePEc:con:wpaper:../a", "papers/con--1143da2bc5/wpaper/a--61b4c98bfb.html"),
    ],
)
def test_a_path_follows_from_its_handle_for_good(handle, path):
    assert document_path(handle) == path


@given(st.lists(handles, min_size=2, max_size=30))
def test_paths_are_distinct_and_legal_on_every_file_system(some):
    distinct = {handle.lower() for handle in some}
    paths = {document_path(handle, copy) for handle in some for copy in (1, 2)}
    assert len(paths) == 2 * len(distinct)
    series = {series_of(handle) for handle in some}
    assert len(set(map(series_path, series))) == len(series)
    for path in [*paths, *map(series_path, series), *(archive_path(archive_of(s)) for s in series)]:
        assert len(path) <= 120
        for name in path.split("/"):
            assert re.fullmatch(r"[a-z0-9][a-z0-9._-]*(?<!\.)", name)
            assert name.partition(".")[0] not in ("con", "index")
