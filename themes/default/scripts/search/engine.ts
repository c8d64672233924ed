// A search from the reader's request to the ids in order.

import { _ } from "../messages";
import { cardsOf, plainTitle } from "./cards";
import { named, spelledSo } from "./exact";
import { datesOf, everything, FACETS, filtered, holders, type Narrowing } from "./facets";
import { Fallback } from "./fallback";
import { Ids } from "./ids";
import type { Index } from "./index";
import { FIRST_DOCUMENT } from "./layout";
import { type Match, Matcher } from "./matcher";
import type { Pace } from "./pace";
import { identifiers, isRestrictive, LimitError, parse, type Query } from "./query";
import { type Clause, highest, scores } from "./ranking";
import { similarTo } from "./similar";

export const SORTS = ["newest", "oldest", "added"] as const;

const MOST_SIMILAR = 50;
/** From this many words on, a query in capitals is a title, and no list of acronyms. */
const SHOUTED = 5;
/** More than any score, so that a document's merit counts first. */
const MERIT = 1e6;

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

interface Finding extends Match {
  /** `instead` is the next best thing to a match; `refusal` is a query past a limit. */
  kind: "match" | "instead" | "refusal";
  notice?: string;
  query?: Query;
  merit?: (id: number) => number;
}

export interface Answer extends Finding {
  total: number;
  /** So many of the ids, in order. */
  first: (count: number) => Promise<number[]>;
  scores: Float64Array;
}

export class Search {
  constructor(
    private readonly index: Index,
    private readonly request: Request,
    private readonly pace: Pace,
  ) {}

  async run(): Promise<Answer> {
    const { query, similar } = this.request;
    if (similar !== undefined) return this.ordered(await this.byLikeness(similar));
    if (!query.trim()) return this.ordered(await this.allDocuments());
    return this.ordered(await this.byQuery(query).catch((error) => this.pastLimit(error)));
  }

  private async byQuery(text: string): Promise<Finding> {
    const { matchCase = false, titlesOnly = false } = this.request;
    const query = parse(text) ?? { kind: "or", parts: [] };
    const shouted = text === text.toUpperCase() && text.trim().split(/\s+/).length >= SHOUTED;
    const matcher = new Matcher(this.index, { matchCase, titlesOnly, shouted }, this.pace);
    const isStrict = matchCase || isRestrictive(query);
    const [match, exact] = await Promise.all([
      matcher.match(query),
      named(this.index, [text, ...(isStrict ? [] : identifiers(query))]),
    ]);
    const ids = match.ids.or(
      isStrict ? await spelledSo(this.index, exact.without(match.ids), text) : exact,
    );
    const offer = ids.isEmpty() && (await new Fallback(this.index, matcher, query, text).offer());
    if (offer) return { ...offer, kind: "instead", query };
    const byOnePerson = await matcher.asOneName(query);
    const merit = (id: number) => (exact.has(id) ? 2 : byOnePerson.has(id) ? 1 : 0);
    return { ...match, ids, kind: "match", query, merit };
  }

  /** A pasted title may pass a limit by accident, and must still be found. */
  private async pastLimit(error: unknown): Promise<Finding> {
    if (!(error instanceof LimitError)) throw error;
    const { query } = this.request;
    const ids = await spelledSo(this.index, await named(this.index, [query]), query);
    return ids.isEmpty() ? refusal(error.message) : { ids, clauses: [], kind: "match" };
  }

  private async byLikeness(id: number): Promise<Finding> {
    const [card] = await cardsOf(this.index.parts, [id]);
    if (!card) return refusal(_("That document is no longer in the catalogue."));
    const { ids, clauses } = await similarTo(this.index, card);
    const candidates = ids.toArray().filter((other) => other >= FIRST_DOCUMENT);
    const scored = await this.scores(clauses, candidates);
    const best = highest(candidates, (other) => scored[other] ?? 0, MOST_SIMILAR);
    return {
      ids: Ids.of(best),
      clauses,
      kind: "match",
      notice: _("Papers similar to “{title}”.", { title: plainTitle(card) }),
    };
  }

  private async allDocuments(): Promise<Finding> {
    const pages = await filtered(this.index, "type", "page");
    return { ids: (await everything(this.index)).without(pages), clauses: [], kind: "match" };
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

  private async ordered(finding: Finding): Promise<Answer> {
    const { sort } = this.request;
    const ids = await this.narrowed(finding.ids);
    const listed = await this.pace.step(() => ids.toArray());
    const scored = await this.scores(finding.clauses, listed);
    const dates =
      sort === "newest" || sort === "oldest" ? await datesOf(this.index, scored.length) : [];
    const key = {
      relevance: (id: number) => (scored[id] ?? 0) + MERIT * (finding.merit?.(id) ?? 0),
      newest: (id: number) => dates[id] ?? 0,
      oldest: (id: number) => -(dates[id] || Number.MAX_SAFE_INTEGER),
      added: (id: number) => id,
    }[sort ?? "relevance"];
    // Of equals, the later accession comes first.
    if (sort !== "oldest") listed.reverse();
    const first = (count: number) => this.pace.step(() => highest(listed, key, count));
    return { ...finding, ids, total: listed.length, first, scores: scored };
  }

  private scores(clauses: Clause[], ascendingIds: number[]): Promise<Float64Array> {
    const size = (ascendingIds.at(-1) ?? -1) + 1;
    return scores(size ? clauses : [], this.index.boosts, size, this.pace);
  }
}

function refusal(notice: string): Finding {
  return { ids: new Ids(), clauses: [], kind: "refusal", notice };
}
