"""Shortcuts in compiling the built-in templates, which halve the time to render a page.

Stock Jinja makes a `Markup` of every value, passes each through a chain of generators, and reaches
attributes and macros through helpers that suit any object. Our templates need none of that. A
site's own templates are compiled as usual, and a test holds both ways to the same output.
"""

from collections.abc import Callable, MutableMapping
from functools import cached_property
from pathlib import Path
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame, MacroRef
from jinja2.runtime import Context, Macro
from jinja2.utils import missing
from markupsafe import Markup, _escape_inner, escape  # type: ignore[attr-defined]

from sitegen.pages.flattening import flattened
from sitegen.pages.phrases import Translator
from sitegen.pages.translation import Translation, english_form

escaped_text: Callable[[str], str] = _escape_inner

_FLAT = "flat "


def escaped(value: object) -> str:
    """As `markupsafe.escape`, without making a `Markup`."""
    if type(value) is str:
        return escaped_text(value)
    return value if type(value) is Markup else str(value) if type(value) is int else escape(value)


class Environment(jinja2.Environment):
    def __init__(self, built_in: Path, translation: Translation, **options: Any) -> None:
        super().__init__(**options)
        self.code_generator_class = _Generator
        self._built_in = built_in
        self._loaded: dict[object, jinja2.Template] = {}
        self._pages: dict[str, tuple[jinja2.Template, Context | None]] = {}
        self.shortcuts = escaped, escaped_text, _quickened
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

    def rendered(self, name: str, values: "Values") -> str:
        """As `template.render`, without its copies of the values, and with one step to each."""
        template, context = self._pages.get(name) or self._page(name)
        context = context or _empty_context(template)
        context.parent = context.vars = values
        context.resolve_or_missing = values.__getitem__  # type: ignore[method-assign, assignment]
        try:
            return "".join(template.root_render_func(context))
        except Exception:
            self.handle_exception()

    def _page(self, name: str) -> tuple[jinja2.Template, Context | None]:
        """A flat template gathers no blocks in its context, so one context serves all its pages."""
        flat = self._flat(name)
        self._pages[name] = (
            (flat, _empty_context(flat)) if flat else (self.get_template(name), None)
        )
        return self._pages[name]

    def is_built_in(self, file: str | None) -> bool:
        return Path(file or "").is_relative_to(self._built_in)

    def _flat(self, name: str) -> jinja2.Template | None:
        assert self.loader
        source, file, _ = self.loader.get_source(self, name)
        kept = self.bytecode_cache
        bucket = kept.get_bucket(self, _FLAT + name, file, source) if kept else None
        if not (code := bucket and bucket.code):
            if not (tree := flattened(name, self._parsed)):
                return None
            code = self.compile(tree, _FLAT + name, file)
            if kept and bucket:
                bucket.code = code
                kept.set_bucket(bucket)
        return self.template_class.from_code(self, code, self.make_globals(None))

    def _parsed(self, name: str) -> nodes.Template | None:
        assert self.loader
        source, file, _ = self.loader.get_source(self, name)
        return self.parse(source, name, file) if self.is_built_in(file) else None

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict: Jinja goes through its usual `ChainMap` several times for each page."""
        return {**self.globals, **(d or {})}


def _empty_context(template: jinja2.Template) -> Context:
    context = template.new_context(shared=True)
    context.globals_keys = set()
    return context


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
        return jinja2.StrictUndefined(name=name)


class _Generator(CodeGenerator):
    @cached_property
    def _is_built_in(self) -> bool:
        assert isinstance(self.environment, Environment)
        return self.environment.is_built_in(self.filename)

    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        assert isinstance(self.environment, Environment)
        Translator(self.environment.translation).visit(node)
        self.writeline("escaped, escaped_text, quickened = environment.shortcuts")
        super().visit_Template(node, frame)

    def macro_def(self, macro_ref: MacroRef, frame: Frame) -> None:
        self.write("quickened(" if self._is_built_in else "")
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
        if not self._is_built_in or frame.require_output_check:
            super().visit_Output(node, frame)
        elif node.nodes:
            self.start_write(frame, node)
            self._write_joined(node.nodes, frame)
            self.end_write(frame)

    def _write_joined(self, children: list[nodes.Expr], frame: Frame) -> None:
        pieces: list[nodes.Expr] = []
        for child in children:
            last = pieces[-1] if pieces else None
            if isinstance(child, nodes.TemplateData) and isinstance(last, nodes.TemplateData):
                pieces[-1] = nodes.TemplateData(last.data + child.data)
            else:
                pieces.append(child)
        self.write("concat((" if pieces[1:] else "")
        for piece in pieces:
            self._write_piece(piece, frame)
            self.write(", " if pieces[1:] else "")
        self.write("))" if pieces[1:] else "")

    def _write_piece(self, node: nodes.Expr, frame: Frame) -> None:
        if isinstance(node, nodes.TemplateData):
            self.write(repr(node.data))
        elif isinstance(node, nodes.Const):
            self.write(repr(str(escape(node.value))))
        elif isinstance(node, nodes.Filter) and node.name == "safe" and node.node:
            self.visit(node.node, frame)
        elif isinstance(node, nodes.Filter) and node.name == "escape" and node.node:
            self._write_piece(node.node, frame)
        elif isinstance(node, nodes.MarkSafe) and isinstance(node.expr, nodes.Concat):
            self._write_joined(node.expr.nodes, frame)
        elif isinstance(node, nodes.CondExpr) and node.expr2:
            self._write_choice(node.test, node.expr1, node.expr2, frame)
        elif isinstance(node, nodes.Name) and node.name == "root":  # `../../`, or else a `Markup`
            self.visit(node, frame)
        else:
            self.write("(escaped_text(value) if (kind := type(value := (")
            self.visit(node, frame)
            self.write("))) is str else value if kind is Markup else escaped(value))")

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

    def visit_Name(self, node: nodes.Name, frame: Frame) -> None:
        """`Values` gives an `Undefined` for what it lacks, so no use of a name has to ask."""
        if node.ctx == "load" and (self.name or "").startswith(_FLAT):
            self.write(frame.symbols.ref(node.name))
        else:
            super().visit_Name(node, frame)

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
