"""Generated input that is wrong in every way, yet near enough to right to get past the first check."""

from hypothesis import strategies as st

from combat.rules.registry import RULEBOOKS

odd = st.sampled_from(
    ["", " ", "\0", "\ud800", "-1", "1e9", "9" * 5000, "1d0", "²", "<b>", "../", 2**64, -(2**63), 1e300]
)
scalars = odd | st.none() | st.booleans() | st.integers(-2, 30) | st.text(max_size=8)
json_values = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=5,
)


def arguments(rulebook, name, keys):
    command = RULEBOOKS[rulebook].commands.get(name)
    fields = command.arguments.__struct_fields__ if command else ("seq", "through")
    key = st.sampled_from(keys)
    sound = {"who": key, "targets": st.lists(key, min_size=1, max_size=2)}
    return st.fixed_dictionaries(
        {field: sound[field] for field in fields if field in sound},
        optional={field: scalars | key | json_values for field in (*fields, "dice") if field not in sound},
    )
