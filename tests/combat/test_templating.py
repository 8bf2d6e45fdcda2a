"""Our Jinja environment skips `Context.call`'s search for callables that want the context."""

import inspect

from jinja2 import Environment
from jinja2.runtime import Context

from combat.screens.templating import PlainCalls, jinja


def test_jinja_calls_as_it_did_when_the_shortcut_was_written():
    source = "{% for n in [1] %}{{ f(n) }}{% endfor %}{% block b %}{{ f(2) }}{% endblock %}"
    compiled = Environment().compile(source, raw=True)
    assert compiled.count("context.call(") == 2
    assert "_loop_vars=_loop_vars" in compiled
    assert "_block_vars=_block_vars" in compiled
    assert len(inspect.signature(Context.call).parameters) == 4
    assert jinja().context_class is PlainCalls
    assert jinja().from_string(source).render(f=lambda n: n * 3) == "36"


def test_no_global_wants_the_context():
    assert [name for name, value in jinja().globals.items() if hasattr(value, "jinja_pass_arg")] == []
