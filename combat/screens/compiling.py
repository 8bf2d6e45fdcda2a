"""Jinja2, less the work that it repeats at every value, call and import. That was most of drawing a hit.

Templates mean what they mean in plain Jinja2: tests/combat/test_templating.py compares the two.
"""

import operator
from collections.abc import Callable, MutableMapping
from functools import partial
from typing import Any

from jinja2 import Environment, Template, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context, Macro
from jinja2.utils import missing
from markupsafe import Markup, escape

# As `Markup(text)`, which would first ask the text whether it is an object that can draw itself.
trusted: Callable[[str], Markup] = partial(str.__new__, Markup)


def _shown(value: object) -> str:
    """As `escape`, which would wrap each value anew. Most are drawn already, a number or a plain word."""
    if type(value) is Markup:
        return value
    if type(value) is int:
        return str(value)
    return value if type(value) is str and value.isalnum() else escape(value)


def _macro(environment: Environment, body: Callable[..., str], name: str, *signature: Any) -> Any:
    """A call with only positional arguments need not have them matched to their names."""
    stock, (arguments, *catches, _) = Macro(environment, body, name, *signature), signature
    defaults = (missing,) * len(arguments)

    def call(*given: Any, **named: Any) -> str:
        if named or len(given) > len(defaults):
            return stock(*given, **named)
        return trusted(body(*given, *defaults[len(given) :]))

    return stock if any(catches) else call


class _Generator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline("escape, Macro, call = environment.runtime")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        """Jinja2 would ask each callable whether it wants the context. None of ours does."""
        self.write("call(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")


class LeanEnvironment(Environment):
    code_generator_class = _Generator
    runtime = _shown, _macro, operator.call

    def make_globals(self, own: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja2 would chain them for each template, and walk that chain at every import and render."""
        return self.globals


def render(template: Template, names: dict[str, Any]) -> str:
    """As `Template.render`, for names that already include the globals."""
    context = Context(template.environment, names, template.name, template.blocks)
    try:
        return "".join(template.root_render_func(context))
    except Exception:
        template.environment.handle_exception()
