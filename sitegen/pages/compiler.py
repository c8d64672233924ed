"""Shortcuts in compiling the built-in templates, which halve the time to render a page.

Stock Jinja makes a `Markup` of every value, passes each through a chain of generators, and reaches
attributes and macros through helpers that suit any object. Our templates need none of that. A
site's own templates are compiled as usual, and a test holds both ways to the same output.
"""

from collections.abc import Callable, MutableMapping
from pathlib import Path
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame, MacroRef
from jinja2.runtime import Macro
from jinja2.utils import missing
from markupsafe import Markup, escape

from sitegen.pages.phrases import Translator
from sitegen.pages.translation import Translation, english_form


def escaped(value: object) -> str:
    """As `markupsafe.escape`, but quick for text that needs none."""
    if type(value) is str:
        if "&" in value or "<" in value or ">" in value or '"' in value or "'" in value:
            return _with_entities(value)
        return value
    return value if type(value) is Markup else str(value) if type(value) is int else escape(value)


def _with_entities(text: str) -> str:
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text.replace('"', "&#34;").replace("'", "&#39;")


class Environment(jinja2.Environment):
    def __init__(self, built_in: Path, translation: Translation, **options: Any) -> None:
        super().__init__(**options)
        self.code_generator_class = _Generator
        self.built_in = built_in
        self._loaded: dict[object, jinja2.Template] = {}
        self.escaped, self.quickened = escaped, _quickened
        self.translation = translation
        self.globals.update(
            _=translation.gettext,
            pgettext=translation.pgettext,
            ngettext=translation.ngettext,
            interface=translation,
        )
        self.filters.update(
            number=translation.number,
            date=translation.date,
            plural_form=translation.plural_form,
            english_form=english_form,
        )

    def get_template(self, name: Any, *arguments: Any, **options: Any) -> jinja2.Template:
        """Each page asks for several, and Jinja's own cache takes a weak reference every time."""
        if not (template := self._loaded.get(name)):
            template = self._loaded[name] = super().get_template(name, *arguments, **options)
        return template

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict: Jinja goes through its usual `ChainMap` several times for each page."""
        return {**self.globals, **(d or {})}


def _quickened(macro: Macro) -> Callable[..., str]:
    """For a built-in macro, which has no use for `caller` or for further arguments."""
    body, blanks = macro._func, (missing,) * len(macro.arguments)

    def call(*arguments: Any, **keywords: Any) -> str:
        if keywords:
            return macro(*arguments, **keywords)
        return str.__new__(Markup, body(*arguments, *blanks[len(arguments) :]))

    return call


class Values(dict[str, object]):
    """What a page is rendered from."""

    def __missing__(self, name: str) -> object:
        return missing

    def rendered(self, template: jinja2.Template) -> str:
        """As `template.render`, without its copies of the values, and with one step to each."""
        context = template.new_context(self, shared=True)
        context.vars, context.globals_keys = self, set()
        context.resolve_or_missing = self.__getitem__  # type: ignore[method-assign, assignment]
        try:
            return "".join(template.root_render_func(context))
        except Exception:
            template.environment.handle_exception()


class _Generator(CodeGenerator):
    @property
    def _is_built_in(self) -> bool:
        assert isinstance(self.environment, Environment)
        return Path(self.filename or "").is_relative_to(self.environment.built_in)

    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        assert isinstance(self.environment, Environment)
        Translator(self.environment.translation).visit(node)
        super().visit_Template(node, frame)

    def macro_def(self, macro_ref: MacroRef, frame: Frame) -> None:
        self.write("environment.quickened(" if self._is_built_in else "")
        super().macro_def(macro_ref, frame)
        self.write(")" if self._is_built_in else "")

    def visit_Block(self, node: nodes.Block, frame: Frame) -> None:
        """In one piece, since each piece passes through every template and block around it."""
        is_plain = not (node.scoped or node.required or (frame.toplevel and self.extends_so_far))
        if self._is_built_in and is_plain and frame.buffer is None:
            block = f"context.blocks[{node.name!r}][0]({self.get_context_ref()})"
            self.writeline(f"yield concat({block})", node)
        else:
            super().visit_Block(node, frame)

    def visit_Output(self, node: nodes.Output, frame: Frame) -> None:
        is_fixed = all(isinstance(child, nodes.TemplateData) for child in node.nodes)
        if not self._is_built_in or frame.require_output_check or is_fixed:
            super().visit_Output(node, frame)
            return
        self.start_write(frame, node)
        self.write("concat((" if len(node.nodes) > 1 else "")
        for child in node.nodes:
            self._write_piece(child, frame)
            self.write(", " if len(node.nodes) > 1 else "")
        self.write("))" if len(node.nodes) > 1 else "")
        self.end_write(frame)

    def _write_piece(self, node: nodes.Expr, frame: Frame) -> None:
        if isinstance(node, nodes.TemplateData):
            self.write(repr(node.data))
        elif isinstance(node, nodes.Const):
            self.write(repr(str(escape(node.value))))
        elif isinstance(node, nodes.Filter) and node.name == "safe" and node.node:
            self.visit(node.node, frame)
        elif isinstance(node, nodes.MarkSafe) and isinstance(node.expr, nodes.Concat):
            self._write_phrase(node.expr, frame)
        elif isinstance(node, nodes.CondExpr) and node.expr2:
            self._write_choice(node.test, node.expr1, node.expr2, frame)
        elif isinstance(node, nodes.Name) and node.name == "root":  # `../../`, or else a `Markup`
            self.visit(node, frame)
        else:
            self.write("environment.escaped(")
            self.visit(node, frame)
            self.write(")")

    def _write_phrase(self, phrase: nodes.Concat, frame: Frame) -> None:
        self.write("concat((")
        for piece in phrase.nodes:
            inner = (
                piece.node if isinstance(piece, nodes.Filter) and piece.name == "escape" else None
            )
            self._write_piece(inner or piece, frame)
            self.write(", ")
        self.write("))")

    def _write_choice(
        self, test: nodes.Expr, yes: nodes.Expr, no: nodes.Expr, frame: Frame
    ) -> None:
        self.write("(")
        self._write_piece(yes, frame)
        self.write(" if ")
        self.visit(test, frame)
        self.write(" else ")
        self._write_piece(no, frame)
        self.write(")")

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        if self._is_built_in:
            self.visit(node.node, frame)
            self.write(f".{node.attr}")
        else:
            super().visit_Getattr(node, frame)

    def visit_Getitem(self, node: nodes.Getitem, frame: Frame) -> None:
        if self._is_built_in:
            self.visit(node.node, frame)
            self.write("[")
            self.visit(node.arg, frame)
            self.write("]")
        else:
            super().visit_Getitem(node, frame)

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        if not self._is_built_in or node.kwargs or forward_caller:
            super().visit_Call(node, frame, forward_caller=forward_caller)
            return
        self.visit(node.node, frame)
        self.write("(")
        for argument in node.args:
            self.visit(argument, frame)
            self.write(", ")
        self.write(")")
