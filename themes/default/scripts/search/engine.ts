// A search from the reader's request to the ids in order.

import { cardsOf, plainTitle } from "./cards";
import { datesOf, everything, FACETS, filtered, holders, type Narrowing } from "./facets";
import { type Fallback, fallback } from "./fallback";
import { Ids } from "./ids";
import type { Index } from "./index";
import { exactTerm, FIRST_DOCUMENT } from "./layout";
import { type Match, Matcher } from "./matcher";
import type { Pace } from "./pace";
import { decode } from "./postings";
import { isRestrictive, LimitError, parse, type Query } from "./query";
import { type Clause, highest, scores } from "./ranking";
import { similarTo } from "./similar";

export const SORTS = ["newest", "oldest", "added"] as const;

const MOST_SIMILAR = 50;
const MOST_VERIFIED = 20;
const IDENTIFIER = /\b(?:10\.\d{4,9}\/|RePEc:\w+:\w+:)\S+/gi;

export interface Request {
  query: string;
  matchCase?: boolean;
  titlesOnly?: boolean;
  /** By relevance, if none. */
  sort?: (typeof SORTS)[number];
  narrowing?: Narrowing;
  /** Only what was added in so many days. */
  days?: number;
  /** The id of a document to find the like of, in place of a query. */
  similar?: number;
}

export interface Answer {
  found: Ids;
  total: number;
  /** So many of the ids, in order. */
  first: (count: number) => Promise<number[]>;
  scores: Float64Array;
  query?: Query;
  clauses: Clause[];
  /** For the reader: what was searched instead, or which limit was passed. */
  notice: string;
  /** Whether these are not matches, but the next best thing. */
  isFallback: boolean;
}

export class Search {
  constructor(
    private readonly index: Index,
    private readonly request: Request,
    private readonly pace: Pace,
  ) {}

  async run(): Promise<Answer> {
    try {
      return await (this.request.similar === undefined
        ? this.byQuery()
        : this.byLikeness(this.request.similar));
    } catch (error) {
      if (!(error instanceof LimitError)) throw error;
      // A pasted title may pass a limit by accident, and must still be found.
      const ids = await this.verified(await this.exact([this.request.query]));
      return {
        ...(await this.ordered({ ids, clauses: [] })),
        notice: ids.isEmpty() ? error.message : "",
      };
    }
  }

  private async byQuery(): Promise<Answer> {
    const { query: text, matchCase = false, titlesOnly = false } = this.request;
    if (!text.trim()) return this.ordered({ ids: await this.documents(), clauses: [] });
    const query = parse(text);
    const manner = { matchCase, titlesOnly, shouted: text === text.toUpperCase() };
    const matcher = new Matcher(this.index, manner, this.pace);
    const identifiers = text.match(IDENTIFIER)?.slice(0, MOST_VERIFIED) ?? [];
    const [match, exact] = await Promise.all([
      query ? matcher.match(query) : { ids: new Ids(), clauses: [] },
      this.exact([text, ...identifiers]),
    ]);
    const strict = matchCase || (query !== undefined && isRestrictive(query));
    const ids = match.ids.or(strict ? await this.verified(exact.without(match.ids)) : exact);
    const instead = query && ids.isEmpty() ? await fallback(this.index, matcher, query) : undefined;
    return { ...(await this.ordered(instead ?? { ...match, ids }, exact)), query };
  }

  private async byLikeness(id: number): Promise<Answer> {
    const [card] = await cardsOf(this.index.parts, [id]);
    if (!card)
      return {
        ...(await this.ordered({ ids: new Ids(), clauses: [] })),
        notice: "That document is no longer in the catalogue.",
      };
    const match = await similarTo(this.index, card);
    const candidates = match.ids.toArray().filter((other) => other >= FIRST_DOCUMENT);
    const scored = await this.scores(match.clauses, candidates);
    const best = highest(candidates, (other) => scored[other] ?? 0, MOST_SIMILAR);
    const answer = await this.ordered({ ...match, ids: Ids.of(best) });
    return { ...answer, notice: `Papers similar to “${plainTitle(card)}”.` };
  }

  private async documents(): Promise<Ids> {
    return (await everything(this.index)).without(await filtered(this.index, "type", "page"));
  }

  /** The documents that have one of these as their whole title, handle or DOI. */
  private async exact(texts: string[]): Promise<Ids> {
    const lists = await Promise.all(
      texts.map((text) => this.index.exact.postings(exactTerm(text))),
    );
    return Ids.of(decode(lists.join(""), 1));
  }

  /** `neural -network` must not find "Neural network", but a title that looks like syntax is one. */
  private async verified(candidates: Ids): Promise<Ids> {
    const typed = this.request.query.trim().replace(/\s+/g, " ");
    const cards = await cardsOf(this.index.parts, candidates.toArray().slice(0, MOST_VERIFIED));
    return Ids.of(
      cards
        .filter((card) => plainTitle(card) === typed || card.handle === typed)
        .map((card) => card.id),
    );
  }

  private async narrowed(ids: Ids): Promise<Ids> {
    const { narrowing = {}, days } = this.request;
    const sets = FACETS.flatMap((facet) =>
      narrowing[facet] ? filtered(this.index, facet, narrowing[facet]) : [],
    );
    if (days) {
      const since = new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);
      sets.push(holders(this.index, "added", (day) => day >= since));
    }
    return (await Promise.all(sets)).reduce((all, set) => all.and(set), ids);
  }

  private async ordered(match: Match & Partial<Fallback>, exact = new Ids()): Promise<Answer> {
    const { clauses, coverage, notice = "" } = match;
    const { sort } = this.request;
    const found = await this.narrowed(match.ids);
    const ids = await this.pace.step(() => found.toArray());
    const scored = await this.scores(clauses, ids);
    const dates =
      sort === "newest" || sort === "oldest" ? await datesOf(this.index, scored.length) : [];
    const key = {
      relevance: (id: number) =>
        (scored[id] ?? 0) + 1e4 * (coverage?.get(id) ?? 0) + (exact.has(id) ? 1e9 : 0),
      newest: (id: number) => dates[id] ?? 0,
      oldest: (id: number) => -(dates[id] || 1e9),
      added: (id: number) => id,
    }[sort ?? "relevance"];
    // Of equals, the later accession comes first.
    if (sort !== "oldest") ids.reverse();
    const first = (count: number) => this.pace.step(() => highest(ids, key, count));
    return {
      found,
      total: ids.length,
      first,
      scores: scored,
      clauses,
      notice,
      isFallback: notice !== "",
    };
  }

  private scores(clauses: Clause[], ascendingIds: number[]): Promise<Float64Array> {
    const size = (ascendingIds.at(-1) ?? -1) + 1;
    return scores(size ? clauses : [], this.index.boosts, size, this.pace);
  }
}
