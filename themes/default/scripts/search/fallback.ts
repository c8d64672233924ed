// What to offer when nothing matches.

import { _ } from "../messages";
import { named, possibleTitles } from "./exact";
import { Ids } from "./ids";
import type { Index } from "./index";
import type { Match, Matcher } from "./matcher";
import { identifiers, LimitError, type Query, type Word } from "./query";
import { nearestWord } from "./spelling";
import { lower } from "./words";

const MAX_MISSPELT = 3;
/** From this many words on, a query is a pasted citation rather than a slip of the hand. */
const CITATION = 8;

export interface Offer extends Match {
  notice: string;
  /** What ranks before the score. */
  merit?: (id: number) => number;
}

export class Fallback {
  constructor(
    private readonly index: Index,
    private readonly matcher: Matcher,
    private readonly query: Query,
    private readonly text: string,
  ) {}

  async offer(): Promise<Offer | undefined> {
    const unknown = await this.unknownWords();
    const offers = [
      () => this.identified(),
      () => this.completed(unknown),
      () => this.respelt(unknown),
      () => this.mostWords(),
    ];
    for (const offer of offers) {
      const found = await offer();
      if (found && !found.ids.isEmpty()) return found;
    }
    return undefined;
  }

  private async unknownWords(): Promise<Word[]> {
    const words = wantedWords(this.query);
    // A word that is only in the wrong case is not misspelt.
    if (words.length >= CITATION || this.matcher.manner.matchCase) return [];
    const plain = words.filter(
      (word) => !word.truncated && !this.index.stopWords.has(lower(word.written)),
    );
    const matches = await this.matcher.matches(plain);
    return plain.filter((_, at) => matches[at]?.ids.isEmpty());
  }

  /** A citation in capitals may look like syntax, and still have a handle or a DOI in it. */
  private async identified(): Promise<Offer | undefined> {
    if (!wantedWords(this.query).length) return undefined;
    const notice = _("Nothing matches the whole query. This has the handle or DOI in it.");
    return { ids: await named(this.index, identifiers(this.query)), clauses: [], notice };
  }

  /** Results come as the reader types, so an unknown last word may be half typed. */
  private async completed(unknown: Word[]): Promise<Offer | undefined> {
    const last = wantedWords(this.query).at(-1);
    if (!last || !unknown.includes(last) || last.written.length < 2) return undefined;
    return this.retried(new Map([[last, { ...last, truncated: true }]]));
  }

  private async respelt(unknown: Word[]): Promise<Offer | undefined> {
    const changes = new Map<Word, Word>();
    for (const word of unknown.length <= MAX_MISSPELT ? unknown : []) {
      const corpus = word.field === "text" ? this.index.texts : this.index.records;
      const written =
        /^\p{L}{3,25}$/u.test(word.written) && (await nearestWord(corpus, lower(word.written)));
      if (written) changes.set(word, { ...word, written });
    }
    return changes.size ? this.retried(changes) : undefined;
  }

  private async retried(changes: Map<Word, Word>): Promise<Offer | undefined> {
    const words = { before: quoted(changes.keys()), after: quoted(changes.values()) };
    try {
      const match = await this.matcher.match(changed(this.query, changes));
      return {
        ...match,
        notice: _("Nothing matches {before}. These are the results for {after}.", words),
      };
    } catch (error) {
      if (error instanceof LimitError) return undefined;
      throw error;
    }
  }

  /** Filters and exclusions still hold; of the words, a document needs nearly as many as the best. */
  private async mostWords(): Promise<Offer | undefined> {
    const { matcher, query } = this;
    const parts = (query.kind === "and" ? query.parts : [query]).flatMap((part) =>
      part.kind === "phrase" ? part.words : part,
    );
    const skipped: Query[] = matcher.skippable(parts);
    const words = parts.filter((part) => part.kind === "word" && !skipped.includes(part));
    const conditions = parts.filter((part) => part.kind !== "word" && part.kind !== "identifier");
    if (words.length < 2) return undefined;
    const [matches, cited, allowed] = await Promise.all([
      matcher.matches(words),
      named(this.index, possibleTitles(this.text)),
      conditions.length ? matcher.match({ kind: "and", parts: conditions }) : undefined,
    ]);
    const counts = new Map<number, number>();
    let most = 0;
    await matcher.pace.each(matches, ({ ids }) => {
      for (const id of (allowed ? ids.and(allowed.ids) : ids).toArray()) {
        counts.set(id, (counts.get(id) ?? 0) + 1);
        most = Math.max(most, counts.get(id) ?? 0);
      }
    });
    return {
      ids: Ids.of(
        [...counts].flatMap(([id, count]) => (count >= most * 0.75 || cited.has(id) ? id : [])),
      ),
      clauses: matches.flatMap(({ clauses }) => clauses),
      merit: (id) => (counts.get(id) ?? 0) + (cited.has(id) ? words.length : 0),
      notice:
        most < words.length
          ? _(
              "Nothing matches the whole query. These have the most of its words (up to {most} of {all}).",
              { most, all: words.length },
            )
          : _("Nothing has the words just so. These have them apart, or in other forms."),
    };
  }
}

function wantedWords(query: Query): Word[] {
  if ("parts" in query) return query.parts.flatMap(wantedWords);
  return query.kind === "phrase" ? query.words : query.kind === "word" ? [query] : [];
}

function changed(query: Query, changes: Map<Word, Word>): Query {
  if ("parts" in query)
    return { ...query, parts: query.parts.map((part) => changed(part, changes)) };
  if (query.kind !== "phrase") return changes.get(query as Word) ?? query;
  return { ...query, words: query.words.map((word) => changes.get(word) ?? word) };
}

function quoted(words: Iterable<Word>): string {
  return [...words]
    .map((word) => _("“{word}”", { word: word.written + (word.truncated ? "*" : "") }))
    .join(", ");
}
