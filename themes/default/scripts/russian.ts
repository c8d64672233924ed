// The Russian stemmer, which only a query with Russian in it loads. `sitegen/search/stems.py` must
// agree with this, and says why Snowball alone is not enough.

import { stemmer } from "@orama/stemmers/russian";

const SHORT_I = /(?<=[аеиоуыэюя])и(?=$|ся$|те$|тесь$|ш)/g;
const FLEETING_VOWEL = /([аеиоуыэюя].*[^аеиоуыэюя])[еоь]([клц])$/;
const EXCEPTIONS: Record<string, string> = {
  уровень: "уровн",
  перечень: "перечн",
  денег: "деньг",
  писем: "письм",
  запись: "запис",
  беларусь: "беларус",
  образован: "образован",
  основан: "основан",
  состоян: "состоян",
};

function stem(word: string): string {
  if (EXCEPTIONS[word]) return EXCEPTIONS[word];
  const shorter = stemmer(word.replace(SHORT_I, "й")).replaceAll("й", "и");
  return shorter === word ? word.replace(FLEETING_VOWEL, "$1$2") : stem(shorter);
}

window.sitegenPart("russian", stem);
