"""Hypothesis strategies for JSON that is nearly right."""

import orjson
from hypothesis import strategies as st

JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**64 - 1)
    | st.integers(-1, 6)
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(max_size=6)
    | st.sampled_from(["hunter-1a", "hunt-1", "set-food", "B", "skip", "pick", "over", "easy"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=4,
)


@st.composite
def mutated(draw, data):
    """The JSON text `data` with one value, at any depth, replaced or removed."""
    root = [orjson.loads(data)]
    parent, key = root, 0
    while isinstance(parent[key], dict | list) and parent[key] and draw(st.integers(0, 5)):
        parent = parent[key]
        key = draw(
            st.sampled_from(list(parent if isinstance(parent, dict) else range(len(parent))))
        )
    if parent is not root and draw(st.booleans()):
        del parent[key]
    else:
        parent[key] = draw(JSON)
    return orjson.dumps(root[0])
