// The search of one site, for the page and for other people's scripts.

import { cardsOf, plainTitle } from "./cards";
import { type Answer, type Request, Search } from "./engine";
import { Index } from "./index";
import { FIELDS } from "./layout";
import { Pace } from "./pace";
import { PartError, Parts } from "./parts";
import { merged } from "./ranking";

export interface Results {
  total: number;
  results: { handle: string; title: string; path: string; score: number }[];
  /** The terms that the scores come from, as clauses for a query on `search/lunr.json`. */
  terms?: { term: string; fields: string[] }[];
  /** Which limit the query passed, or what `instead` holds. */
  notice?: string;
  /** Where nothing matches: the results for the nearest spelling, or for most of the words. */
  instead?: Results;
}

export type Options = Omit<Request, "query"> & { limit?: number };

export class Searcher {
  readonly parts = new Parts();

  index(): Promise<Index> {
    return Index.open(this.parts);
  }

  /** A part may be missing because the site was deployed again, so we start afresh once. */
  async answer(request: Request, signal?: AbortSignal): Promise<Answer> {
    this.parts.forgetIfOld();
    const attempt = async () => new Search(await this.index(), request, new Pace(signal)).run();
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof PartError)) throw error;
      this.parts.forget();
      return attempt();
    }
  }

  async search(query: string, { limit = 10, ...options }: Options = {}): Promise<Results> {
    const answer = await this.answer({ ...options, query: String(query ?? "") });
    const cards = await cardsOf(this.parts, await answer.first(limit));
    const found: Results = {
      total: answer.total,
      results: cards.map((card) => ({
        handle: card.handle,
        title: plainTitle(card),
        path: card.path,
        score: answer.scores[card.id] ?? 0,
      })),
      terms: merged(answer.clauses).map(({ term, fields }) => ({
        term,
        fields: FIELDS.filter((_, field) => (fields >> field) & 1),
      })),
    };
    const notice = answer.notice ? { notice: answer.notice } : {};
    return answer.kind === "instead"
      ? { total: 0, results: [], instead: found, ...notice }
      : { ...found, ...notice };
  }
}
