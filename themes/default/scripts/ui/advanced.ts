// The advanced form. It only writes a query, which the reader can see and edit.

import { names } from "../search/facets";
import type { Index } from "../search/index";
import { TEXT_FIELDS, type Token, tokenise } from "../search/tokens";
import { element } from "./dom";

export class AdvancedForm {
  constructor(readonly form: HTMLFormElement) {}

  /** What is filled in, for the address. */
  values(): URLSearchParams {
    const filled = [...new FormData(this.form)].filter(([, value]) => String(value).trim());
    return new URLSearchParams(filled.map(([name, value]) => [name, String(value)]));
  }

  show(values: URLSearchParams): void {
    for (const control of this.form.querySelectorAll<HTMLInputElement | HTMLSelectElement>(
      "[name]",
    )) {
      if (control instanceof HTMLSelectElement && control.multiple) {
        pick(control, values);
      } else if (control.value.trim() !== (values.get(control.name) ?? "").trim()) {
        control.value = values.get(control.name) ?? "";
      }
    }
  }

  /** Loads the pick-lists. The reader may be typing meanwhile, so nothing else is touched. */
  async fill(index: Index, values: () => URLSearchParams): Promise<void> {
    const [keywords, { series }] = await Promise.all([
      index.parts.load<string[][]>("keywords"),
      names(index),
    ]);
    const byName = Object.entries(series).sort(([, a], [, b]) => a.localeCompare(b));
    const words = keywords.map((terms) => [terms.join(";"), terms[0] ?? ""] as const);
    for (const [name, choices] of [
      ["keywords", words],
      ["more-keywords", words],
      ["series", byName],
    ] as const) {
      const select = this.form.elements.namedItem(name) as HTMLSelectElement;
      if (select.options.length) continue;
      select.replaceChildren(
        ...choices.map(([value, label]) => element("option", { value }, label)),
      );
      select.disabled = !choices.length;
      pick(select, values());
    }
  }

  query(): string {
    const values = this.values();
    const one = (name: string) => values.get(name)?.trim() ?? "";
    const phrases = (name: string) =>
      values
        .getAll(name)
        .flatMap((synonyms) => synonyms.split(";"))
        .map((value): Token => ({ kind: "phrase", text: value.replace(/["“”„]/g, " ") }));
    const [from, to] = ["from", "to"].map((name) => /^\d{4}$/.exec(one(name))?.[0] ?? "");
    const years = from === to ? from : `${from}..${to}`;
    const any = tokenise(one("any"));
    const excluded = (field: string) => {
      const tokens = tokenise(one(`not-${field}`));
      // Plain words each rule a document out.
      const plain = tokens.every(({ kind }) => kind === "text" || kind === "phrase");
      return tokens.length ? `NOT ${within(field, tokens, plain ? " OR " : " ")}` : "";
    };
    return [
      any.some(({ kind }) => kind === "OR") ? `(${spelt(any, " ")})` : spelt(any, " "),
      ...TEXT_FIELDS.map((field) => within(field, tokenise(one(field)), " ")),
      within("keyword", phrases("keywords"), " OR "),
      within("keyword", phrases("more-keywords"), " OR "),
      within(
        "series",
        values
          .getAll("series")
          .flatMap((handle) => tokenise(/[()]/.test(handle) ? `"${handle}"` : handle)),
        " OR ",
      ),
      years && `year:${years}`,
      one("access") && `type:${one("access")}`,
      ...TEXT_FIELDS.map(excluded),
    ]
      .filter(Boolean)
      .join(" ");
  }
}

function pick(select: HTMLSelectElement, values: URLSearchParams): void {
  for (const option of select.options)
    option.selected = values.getAll(select.name).includes(option.value);
}

/** Written from tokens, so that a stray bracket or quote in one box cannot reach into the next. */
function spelt(tokens: Token[], joiner: string): string {
  const pieces = tokens.map(({ kind, text }, at) => {
    const written = kind === "phrase" ? `"${text}"` : kind === "field" ? `${text}:` : text;
    const tight =
      at === 0 || kind === ")" || ["(", "-", "field"].includes(tokens[at - 1]?.kind ?? "");
    return tight ? written : joiner + written;
  });
  return pieces.join("");
}

function within(field: string, tokens: Token[], joiner: string): string {
  const text = spelt(tokens, joiner);
  return tokens.length > 1 ? `${field}:(${text})` : text && `${field}:${text}`;
}
