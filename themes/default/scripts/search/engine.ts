// A search from the reader's request to the ids in order.

import { cardsOf, plainTitle } from "./cards";
import { datesOf, everything, FACETS, filtered, holders, type Narrowing } from "./facets";
import { type Fallback, fallback } from "./fallback";
import { Ids } from "./ids";
import type { Index } from "./index";
import { exactTerm, FIRST_DOCUMENT } from "./layout";
import { type Match, Matcher } from "./matcher";
import { decode } from "./postings";
import { isRestrictive, LimitError, parse, type Query } from "./query";
import { type Clause, scores } from "./ranking";
import { similarTo } from "./similar";

export const SORTS = ["newest", "oldest", "added"] as const;

const MOST_SIMILAR = 50;
const MOST_VERIFIED = 20;
const BREATH_MS = 25;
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
  ids: number[];
  scores: Float64Array;
  query?: Query;
  clauses: Clause[];
  /** For the reader: what was searched instead, or which limit was passed. */
  notice: string;
  /** Whether these are not matches, but the next best thing. */
  isFallback: boolean;
}

export class Search {
  private breathed = performance.now();

  constructor(
    private readonly index: Index,
    private readonly request: Request,
    private readonly signal?: AbortSignal,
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
    const matcher = new Matcher(this.index, {
      matchCase,
      titlesOnly,
      shouted: text === text.toUpperCase(),
      pause: this.pause,
    });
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
    const best = candidates
      .sort((a, b) => (scored[b] ?? 0) - (scored[a] ?? 0))
      .slice(0, MOST_SIMILAR);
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
    const ids = (await this.narrowed(match.ids)).toArray();
    const scored = await this.scores(clauses, ids);
    const { sort } = this.request;
    const keys = sort ? new Float64Array(scored.length) : scored.slice();
    if (sort === "newest" || sort === "oldest") {
      const dates = await datesOf(this.index, keys.length);
      for (const id of ids) keys[id] = sort === "newest" ? (dates[id] ?? 0) : -(dates[id] || 1e9);
    } else if (!sort) {
      for (const id of ids)
        keys[id] = (keys[id] ?? 0) + 1e4 * (coverage?.get(id) ?? 0) + (exact.has(id) ? 1e9 : 0);
    }
    await this.pause();
    // The sort is stable, and of equals the later accession comes first.
    if (sort !== "oldest") ids.reverse();
    ids.sort((a, b) => (keys[b] as number) - (keys[a] as number));
    return { ids, scores: scored, clauses, notice, isFallback: notice !== "" };
  }

  private scores(clauses: Clause[], ascendingIds: number[]): Promise<Float64Array> {
    return scores(
      ascendingIds.length ? clauses : [],
      this.index.boosts,
      (ascendingIds.at(-1) ?? 0) + 1,
      this.pause,
    );
  }

  private breath?: Promise<void>;

  /** All the parts of a query that are under way wait for the same breath. */
  private readonly pause = async (): Promise<void> => {
    while (performance.now() - this.breathed > BREATH_MS) {
      this.breath ??= new Promise<void>((resolve) => setTimeout(resolve)).then(() => {
        this.breathed = performance.now();
        this.breath = undefined;
      });
      await this.breath;
    }
    this.signal?.throwIfAborted();
  };
}
