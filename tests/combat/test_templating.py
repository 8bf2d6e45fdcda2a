"""Our Jinja environment takes short cuts, and must draw just what the plain one would."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from jinja2 import DictLoader, Environment, StrictUndefined, UndefinedError
from markupsafe import Markup

from combat.screens import templating
from combat.screens.compiling import LeanEnvironment, render

MACROS = """
{% macro pair(a, b="<b>") %}{{ a }}|{{ b }}{% endmacro %}
{% macro around(a) %}[{{ caller(a) }}]{% endmacro %}
{% macro rest(a) %}{{ a }}{{ varargs|join }}{{ kwargs|urlencode }}{% endmacro %}
"""
USES = [
    "{{ x }} {{ [x, x]|join(x|string) }} {{ x ~ '<' }} {% set held %}{{ x }}{% endset %}{{ held }}",
    "{{ pair(x) }} {{ pair(x, x) }} {{ pair(b=x, a=1) }} {{ pair(pair(x)) }} {{ pair(*[x, 2]) }}",
    "{% call(inner) around(x) %}{{ inner }}{% endcall %} {{ rest(x, x, y=1) }}",
    "{% for n in [x] %}{% set m = n %}{{ same(m) }}{% endfor %}{% block b %}{{ same(x) }}{% endblock %}",
]


class Drawn:
    def __html__(self):
        return "<hr>"


def compiled(kind, source):
    environment = kind(loader=DictLoader({"m": MACROS}), autoescape=True, undefined=StrictUndefined)
    return environment.from_string('{% from "m" import pair, around, rest %}' + source)


@pytest.mark.parametrize("source", USES)
def test_any_value_is_drawn_as_plain_jinja_draws_it(source):
    plain, lean = compiled(Environment, source), compiled(LeanEnvironment, source)
    text = st.text("a1é²<>&'\" ", max_size=5)

    @given(text | text.map(Markup) | st.lists(text) | st.sampled_from([0, -3, 1.5, True, None, Drawn()]))
    def compare(x):
        names = {"x": x, "same": lambda value: value}
        assert render(lean, names) == lean.render(names) == plain.render(names)

    compare()


@pytest.mark.parametrize(
    ("source", "error"),
    [("{{ pair() }}", UndefinedError), ("{{ nothing }}", UndefinedError), ("{{ pair(1, 2, 3) }}", TypeError)],
)
def test_a_mistake_in_a_template_is_still_an_error(source, error):
    with pytest.raises(error):
        render(compiled(LeanEnvironment, source), {})


def test_no_global_wants_the_context():
    wanting = [name for name, value in templating.jinja().globals.items() if hasattr(value, "jinja_pass_arg")]
    assert wanting == []
