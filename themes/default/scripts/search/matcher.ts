// Which documents a query matches, and which terms then rank them.

import { everything, filtered } from "./facets";
import { Ids } from "./ids";
import { type Corpus, type Index, stemIn } from "./index";
import { ABSTRACT, AUTHOR, FIELDS, FORM_MARK, KEYWORDS, TITLE } from "./layout";
import type { Lexicon } from "./lexicon";
import { eachRow } from "./postings";
import { LimitError, type Phrase, type Query, type Word } from "./query";
import type { Clause } from "./ranking";
import type { TextField } from "./tokens";
import { lower } from "./words";

const MAX_TRUNCATED_SHARDS = 300;
const SHORT_QUERY = 4;
const PLACES = 2 ** 25;
const FIELD_NUMBERS: Record<TextField, number> = {
  title: TITLE,
  author: AUTHOR,
  abstract: ABSTRACT,
  keyword: KEYWORDS,
  text: ABSTRACT,
};

export interface Manner {
  matchCase: boolean;
  titlesOnly: boolean;
  /** A query in capitals throughout has no acronyms to tell from stop words. */
  shouted: boolean;
  /** Lets the page breathe, and throws once the query has been overtaken. */
  pause: () => Promise<void>;
}

export interface Match {
  ids: Ids;
  clauses: Clause[];
}

export class Matcher {
  private truncatedShards = 0;

  constructor(
    private readonly index: Index,
    readonly manner: Manner,
  ) {}

  async match(query: Query): Promise<Match> {
    switch (query.kind) {
      case "word":
        return this.word(query);
      case "phrase":
        return this.phrase(query);
      case "filter":
        return { ids: await filtered(this.index, query.name, query.value), clauses: [] };
      case "not":
        return this.all([query]);
      case "and":
        return this.all(query.parts);
      case "or":
        return combined(await Promise.all(query.parts.map((part) => this.match(part))), (a, b) =>
          a.or(b),
        );
    }
  }

  /** The parts of a conjunction that a document need not have: stop words beside other words. */
  skippable(parts: Query[]): Word[] {
    const light = parts.filter((part): part is Word => part.kind === "word" && this.isLight(part));
    const carries = (part: Query) =>
      !["not", "filter"].includes(part.kind) && !light.includes(part as Word);
    return parts.some(carries) ? light : [];
  }

  private isLight({ written, truncated, field }: Word): boolean {
    const acronym = written.length > 1 && written === written.toUpperCase() && !this.manner.shouted;
    return (
      this.index.stopWords.has(lower(written)) &&
      !truncated &&
      field !== "author" &&
      !acronym &&
      !this.manner.matchCase
    );
  }

  private async all(parts: Query[]): Promise<Match> {
    const skipped: Query[] = this.skippable(parts);
    const wanted = parts.filter((part) => part.kind !== "not" && !skipped.includes(part));
    // In a short query, "He" or "May" may well be a name, and then counts towards the score.
    const names = parts.length <= SHORT_QUERY ? (skipped as Word[]) : [];
    const [matches, excluded, asNames] = await Promise.all([
      Promise.all(wanted.map((part) => this.match(part))),
      Promise.all(parts.flatMap((part) => (part.kind === "not" ? this.match(part.part) : []))),
      Promise.all(names.map((word) => this.clauses(word))),
    ]);
    const match = matches.length
      ? combined(matches, (a, b) => a.and(b))
      : { ids: await everything(this.index), clauses: [] };
    return {
      ids: excluded.reduce((ids, other) => ids.without(other.ids), match.ids),
      clauses: match.clauses.concat(asNames.flat()),
    };
  }

  private async word(word: Word): Promise<Match> {
    const { corpus, fields } = this.scope(word.field);
    const [clauses, placed] = await Promise.all([
      this.clauses(word),
      this.unstemmed(word, corpus, fields),
    ]);
    const ids = new Ids();
    const add = (within: number[]) => (id: number, packed: number) => {
      if (within.includes(packed % FIELDS.length)) ids.add(id);
    };
    for (const clause of this.manner.matchCase ? [] : clauses) {
      eachRow(clause.postings, 3, add(clause.fields));
      await this.manner.pause();
    }
    for (const postings of placed) {
      eachRow(postings, 2, add(fields));
      await this.manner.pause();
    }
    return { ids, clauses };
  }

  /** Stop words, and words in a given case, are only among the positions. */
  private async unstemmed(word: Word, corpus: Corpus, fields: number[]): Promise<string[]> {
    if (this.manner.matchCase) return this.positions(word, corpus);
    if (fields.every((field) => field === AUTHOR)) return [];
    const text = lower(word.written);
    const stops = [...this.index.stopWords].filter((stop) =>
      word.truncated ? stop.startsWith(text) : stop === text,
    );
    const lists = stops.map((stop) =>
      this.positions({ ...word, written: stop, truncated: false }, corpus),
    );
    return (await Promise.all(lists)).flat();
  }

  /** A word is its stem in running text, and itself in a name. */
  private async clauses(word: Word): Promise<Clause[]> {
    const { corpus, fields } = this.scope(word.field);
    const text = lower(word.written);
    const prose = fields.filter((field) => field !== AUTHOR);
    const terms = word.truncated ? await this.expansions(text, corpus.words) : [text];
    const names = fields.includes(AUTHOR) ? terms.filter((term) => !term.includes(FORM_MARK)) : [];
    let stems = word.truncated
      ? [...new Set(terms.map((term) => term.split(FORM_MARK).at(-1) ?? term))]
      : [];
    if (!word.truncated && prose.length && !this.index.stopWords.has(text))
      stems = [await stemIn(corpus, text)];
    const clause = async (term: string, within: number[]) => ({
      corpus,
      term,
      fields: within,
      postings: await corpus.words.postings(term),
    });
    const clauses = [
      ...(prose.length ? stems : []).map((term) => clause(term, prose)),
      ...names.map((term) => clause(term, [AUTHOR])),
    ];
    return (await Promise.all(clauses)).filter(({ postings }) => postings);
  }

  private async expansions(start: string, lexicon: Lexicon): Promise<string[]> {
    const breadth = await lexicon.breadth(start);
    this.truncatedShards += breadth;
    if (breadth > 2 && this.truncatedShards > MAX_TRUNCATED_SHARDS) {
      throw new LimitError(
        `“${start}*” stands for too many words. Give more letters before the star.`,
      );
    }
    return (await lexicon.startingWith(start)).map(([term]) => term);
  }

  /** The positions of each way that the word is written: `turkey`, `turkey Turkey`. */
  private async positions({ written, truncated }: Word, { positions }: Corpus): Promise<string[]> {
    const text = lower(written);
    const cased = async () => (await positions.startingWith(`${text} `)).map(([term]) => term);
    const terms = truncated ? await this.expansions(text, positions) : [text, ...(await cased())];
    const inCase = (form: string) => (truncated ? form.startsWith(written) : form === written);
    const wanted = terms.filter(
      (term) => !this.manner.matchCase || inCase(term.split(" ").at(-1) ?? term),
    );
    return Promise.all(wanted.map((term) => positions.postings(term)));
  }

  private async phrase({ words, field }: Phrase): Promise<Match> {
    const { corpus, fields } = this.scope(field);
    const [lists, clauses] = await Promise.all([
      Promise.all(
        words.map(async (word, offset) => ({
          offset,
          postings: (await this.positions(word, corpus)).join(""),
        })),
      ),
      Promise.all(words.map((word) => this.clauses(word))),
    ]);
    let starts: Set<number> | undefined;
    for (const { offset, postings } of lists.sort(
      (a, b) => a.postings.length - b.postings.length,
    )) {
      const [before, found] = [starts, new Set<number>()];
      eachRow(postings, 2, (id, place) => {
        const within = place % FIELDS.length;
        // The words of a name all have the position of that name.
        const first = within === AUTHOR ? place : place - offset * FIELDS.length;
        const start = id * PLACES + first;
        if (first >= 0 && fields.includes(within) && (!before || before.has(start)))
          found.add(start);
      });
      starts = found;
      if (!found.size) break;
      await this.manner.pause();
    }
    return {
      ids: Ids.of([...(starts ?? [])].map((start) => Math.floor(start / PLACES))),
      clauses: clauses.flat(),
    };
  }

  private scope(field?: TextField): { corpus: Corpus; fields: number[] } {
    const usual = this.manner.titlesOnly ? [TITLE, AUTHOR] : [TITLE, AUTHOR, ABSTRACT, KEYWORDS];
    return {
      corpus: field === "text" ? this.index.texts : this.index.records,
      fields: field ? [FIELD_NUMBERS[field]] : usual,
    };
  }
}

function combined(matches: Match[], combine: (a: Ids, b: Ids) => Ids): Match {
  return {
    ids: matches.map(({ ids }) => ids).reduce(combine),
    clauses: matches.flatMap(({ clauses }) => clauses),
  };
}
