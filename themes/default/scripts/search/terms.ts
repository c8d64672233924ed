// From a word of a query to the posting lists that stand for it.

import { _ } from "../messages";
import { type Corpus, type Index, stemIn } from "./index";
import { ABSTRACT, AUTHOR, FORM_MARK, KEYWORDS, TITLE } from "./layout";
import type { Lexicon, Term } from "./lexicon";
import { LimitError, type Word } from "./query";
import type { Clause } from "./ranking";
import type { TextField } from "./tokens";
import { lower } from "./words";

const MAX_TRUNCATED_SHARDS = 400;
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
}

export class Terms {
  private truncatedShards = 0;

  constructor(
    private readonly index: Index,
    private readonly manner: Manner,
  ) {}

  /** Where a word is looked for. The fields are bits: 1 for the title, 2 for authors, and so on. */
  scope(field?: TextField): { corpus: Corpus; fields: number } {
    const usual = this.manner.titlesOnly ? [TITLE, AUTHOR] : [TITLE, AUTHOR, ABSTRACT, KEYWORDS];
    return {
      corpus: field === "text" ? this.index.texts : this.index.records,
      fields: bits(field ? [FIELD_NUMBERS[field]] : usual),
    };
  }

  /** Whether this is a stop word that may be skipped beside other words. */
  isLight({ written, truncated, field }: Word): boolean {
    const acronym = written.length > 1 && written === written.toUpperCase() && !this.manner.shouted;
    // Among authors and titles alone, "He" and "May" are as likely as not to be names.
    const { matchCase, titlesOnly } = this.manner;
    const mayBeName = field === "author" || (titlesOnly && written !== lower(written));
    const isMeant = truncated || acronym || mayBeName || matchCase;
    return !isMeant && this.index.stopWords.has(lower(written));
  }

  /** A word is its stem in running text, and itself in a name. */
  async clauses(word: Word): Promise<Clause[]> {
    const { corpus, fields } = this.scope(word.field);
    const text = lower(word.written);
    const inNames = fields & bits([AUTHOR]);
    const inProse = fields & ~inNames;
    const clause = async (term: string, within: number): Promise<Clause> => {
      return {
        corpus,
        term,
        fields: within,
        postings: within ? await corpus.words.postings(term) : "",
      };
    };
    if (!word.truncated) {
      const stemmed = inProse && !this.index.stopWords.has(text);
      const both = [
        clause(text, inNames),
        stemmed ? stemIn(this.index.parts, corpus, text).then((stem) => clause(stem, inProse)) : [],
      ];
      return (await Promise.all(both)).flat().filter(({ postings }) => postings);
    }
    const found = await this.expansions(text, corpus.words);
    const clauses = found.map(([term, postings]) => ({ corpus, term, fields, postings }));
    // `regulati*` also stands for `regul`, the stem of the forms that it matches.
    const stems = new Set(found.map(([term]) => term.split(FORM_MARK)[1] ?? text));
    const shorter = [...stems]
      .filter((stem) => !stem.startsWith(text))
      .map((stem) => clause(stem, inProse));
    return clauses.concat(await Promise.all(shorter)).filter(({ postings }) => postings);
  }

  /** Stop words, and words in a given case, are only among the positions. */
  async unstemmed(word: Word): Promise<string[]> {
    if (this.manner.matchCase) return this.positions(word);
    if (word.field === "author") return [];
    const text = lower(word.written);
    const stops = [...this.index.stopWords].filter((stop) =>
      word.truncated ? stop.startsWith(text) : stop === text,
    );
    const lists = stops.map((stop) => this.positions({ ...word, written: stop, truncated: false }));
    return (await Promise.all(lists)).flat();
  }

  /** The positions of each way that the word is written: `turkey`, `turkey Turkey`. */
  async positions({ written, truncated, field }: Word): Promise<string[]> {
    const { positions } = this.scope(field).corpus;
    const text = lower(written);
    const plain = async (): Promise<Term[]> => [[text, await positions.postings(text)]];
    const found = truncated
      ? [this.expansions(text, positions)]
      : [plain(), positions.startingWith(`${text} `)];
    const inCase = (form: string) => (truncated ? form.startsWith(written) : form === written);
    return (await Promise.all(found))
      .flat()
      .filter(([term]) => !this.manner.matchCase || inCase(term.split(" ").at(-1) ?? term))
      .map(([, postings]) => postings);
  }

  private async expansions(start: string, lexicon: Lexicon): Promise<Term[]> {
    const breadth = await lexicon.breadth(start);
    this.truncatedShards += breadth;
    if (breadth > 2 && this.truncatedShards > MAX_TRUNCATED_SHARDS) {
      throw new LimitError(
        _("“{start}*” stands for too many words. Give more letters before the star.", { start }),
      );
    }
    return lexicon.startingWith(start);
  }
}

export function bits(fields: number[]): number {
  return fields.reduce((all, field) => all | (1 << field), 0);
}
