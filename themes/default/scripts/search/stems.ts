// From a word to its stem. `sitegen/search/stems.py` is the other half.

import lunr from "lunr";
import type { Parts } from "./parts";

export type Stemmer = (word: string) => string;

function english(word: string): string {
  return /^[a-z]+$/.test(word) ? lunr.stemmer(new lunr.Token(word, {})).toString() : word;
}

/** A stemmer for the words of this text, which is in lower case. */
export async function stemmerFor(parts: Parts, text: string): Promise<Stemmer> {
  if (!/[а-я]/.test(text)) return english;
  const russian = await parts.code<Stemmer>("russian");
  return (word) => (/^[а-я]+$/.test(word) ? russian(word) : english(word));
}
