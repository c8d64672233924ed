// Marking the query's words in a result, and choosing the part of an abstract to show.

import type { Answer } from "../search/engine";
import type { Parts } from "../search/parts";
import { type Stemmer, stemmerFor } from "../search/stems";
import { fold, isPaired } from "../search/words";
import { element } from "./dom";

const SNIPPET = 240;
const LEAD = 50;
const MOST_WEIGHED = 100;
const RUN = /[\p{L}\p{N}\p{M}]+/gu;

type Span = [start: number, end: number];

export class Highlighter {
  private readonly initials: Set<string | undefined>;

  static async of(answer: Pick<Answer, "clauses">, parts: Parts): Promise<Highlighter> {
    const terms = answer.clauses.map(({ term }) => term);
    return new Highlighter(new Set(terms), await stemmerFor(parts, terms.join("")));
  }

  private constructor(
    private readonly terms: Set<string>,
    private readonly stem: Stemmer,
  ) {
    this.initials = new Set([...this.terms].map((term) => term[0]));
  }

  marked(text: string): (Node | string)[] {
    const nodes: (Node | string)[] = [];
    let done = 0;
    for (const [start, end] of this.spans(text)) {
      nodes.push(text.slice(done, start), element("mark", {}, text.slice(start, end)));
      done = end;
    }
    return [...nodes, text.slice(done)];
  }

  finds(text: string): boolean {
    return this.spans(text, 1).length > 0;
  }

  /** The stretch with the most different words of the query. */
  snippet(text: string): string {
    const spans = this.spans(text, MOST_WEIGHED);
    const variety = ([first]: Span) => {
      const near = spans.filter(([start, end]) => start >= first && end <= first + SNIPPET - LEAD);
      return new Set(near.map((span) => this.stem(fold(text.slice(...span))))).size;
    };
    const varieties = spans.map(variety);
    const best = spans[varieties.indexOf(Math.max(...varieties))]?.[0] ?? 0;
    const from = Math.min(best - LEAD, text.length - SNIPPET);
    const start = from <= 0 ? 0 : wordStart(text, from);
    const end = wordStart(text, start + SNIPPET);
    return `${start ? "… " : ""}${text.slice(start, end).trim()}${end < text.length ? " …" : ""}`;
  }

  private spans(text: string, most = Number.POSITIVE_INFINITY): Span[] {
    const spans: Span[] = [];
    const add = (start: number, end: number) => {
      const last = spans.at(-1);
      if (last && start <= last[1]) last[1] = Math.max(last[1], end);
      else spans.push([start, end]);
    };
    for (const { 0: run, index } of text.matchAll(RUN)) {
      if (spans.length >= most) break;
      let from = 0;
      const words = fold(run).split(" ");
      for (const word of words) {
        const matches =
          this.initials.has(word[0]) && (this.terms.has(word) || this.terms.has(this.stem(word)));
        const at = words.length === 1 ? 0 : run.toLowerCase().indexOf(word, from);
        if (matches && at >= 0)
          add(index + at, index + (words.length === 1 ? run.length : at + word.length));
        if (at >= 0) from = at + (isPaired(word) ? 1 : word.length);
      }
    }
    return spans;
  }
}

/** The next word, in a script that has spaces; else just the next whole character. */
function wordStart(text: string, at: number): number {
  const space = text.indexOf(" ", at);
  if (space >= 0 && space < at + 25) return space + 1;
  if (text.length < at + 25) return text.length;
  return /[\udc00-\udfff]/.test(text.charAt(at)) ? at + 1 : at;
}
