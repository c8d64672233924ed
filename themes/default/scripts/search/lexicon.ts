// A sorted list of terms, cut into shards by prefix, of which only the needed ones are loaded.

import { shardName } from "./layout";
import type { Parts } from "./parts";

interface Shard {
  /** The prefixes of the shards that were cut from this one. */
  cuts: string[];
  terms: Record<string, string>;
}

export type Term = [term: string, postings: string];

export class Lexicon {
  constructor(
    private readonly parts: Parts,
    readonly name: string,
    private readonly knownPrefixes?: string[],
  ) {}

  /** A term's postings; none if it is not in the index. */
  async postings(term: string): Promise<string> {
    const { terms } = await this.shardOf(term);
    return Object.hasOwn(terms, term) ? (terms[term] ?? "") : "";
  }

  async startingWith(start: string): Promise<Term[]> {
    const below = (prefix: string) => prefix.startsWith(start) && prefix !== start;
    // Asked for all at once, though `collect` would come to them one level at a time.
    for (const prefix of (await this.prefixes()).filter(below)) this.shard(prefix).catch(() => {});
    const collect = async (shard: Shard): Promise<Term[]> => {
      const own = Object.entries(shard.terms).filter(([term]) => term.startsWith(start));
      const cut = shard.cuts.filter(below).map(async (prefix) => collect(await this.shard(prefix)));
      return own.concat(...(await Promise.all(cut)));
    };
    return collect(await this.shardOf(start));
  }

  /** How many shards `startingWith` would load. */
  async breadth(start: string): Promise<number> {
    return 1 + (await this.prefixes()).filter((prefix) => prefix.startsWith(start)).length;
  }

  private async prefixes(): Promise<string[]> {
    return this.knownPrefixes ?? this.parts.load(`${this.name}/prefixes`);
  }

  /** The list of prefixes may be from an earlier deploy, so each shard's own cuts decide. */
  private async shardOf(term: string): Promise<Shard> {
    let shard = await this.shard(longestPrefix(term, await this.prefixes()) ?? "");
    for (let cut = longestPrefix(term, shard.cuts); cut; cut = longestPrefix(term, shard.cuts)) {
      shard = await this.shard(cut);
    }
    return shard;
  }

  private shard(prefix: string): Promise<Shard> {
    return this.parts.load(shardName(this.name, prefix));
  }
}

function longestPrefix(term: string, prefixes: string[]): string | undefined {
  for (let end = term.length; end > 0; end--) {
    if (prefixes.includes(term.slice(0, end))) return term.slice(0, end);
  }
  return undefined;
}
