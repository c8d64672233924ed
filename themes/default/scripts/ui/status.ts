// The line above the results, which a screen reader announces.

import { _, ngettext, pgettext } from "../messages";
import type { Answer } from "../search/engine";
import { FACETS } from "../search/facets";
import { isRestrictive } from "../search/query";
import { element } from "./dom";
import { PAGE_LENGTH } from "./results";
import type { State } from "./state";

export const NOT_NARROWED = Object.fromEntries([...FACETS, "days"].map((name) => [name, ""]));

export function statusOf(
  answer: Answer,
  state: State,
  page: number,
  hasTexts: boolean,
): (Node | string)[] {
  if (answer.kind === "refusal") return [answer.notice ?? ""];
  const pages = Math.ceil(answer.total / PAGE_LENGTH);
  const place = pages > 1 ? `, ${_("page {page} of {pages}", { page, pages })}` : "";
  const count = answer.total
    ? ngettext("{count} result", "{count} results", answer.total)
    : _("No results");
  const narrowing = FACETS.filter((facet) => state.get(facet));
  const names = {
    year: pgettext("narrowed by", "year"),
    series: pgettext("narrowed by", "series"),
    type: pgettext("narrowed by", "type"),
    jel: "JEL",
  };
  const facets = narrowing.map((facet) => names[facet]).join(` ${_("and")} `);
  const narrowed = facets && ` ${_("when narrowed by {facets}", { facets })}`;
  const notice = answer.kind === "instead" && !answer.total ? "" : (answer.notice ?? "");
  const status: (Node | string)[] = [`${notice} ${count}${narrowed}${place}.`.trim()];
  const link = (label: string, to: State) =>
    status.push(" ", element("a", { href: to.address }, label));
  if (narrowing.length) link(_("Show all"), state.with(NOT_NARROWED));
  const foundNothing = !answer.total || answer.kind === "instead";
  if (hasTexts && foundNothing && answer.query && !isRestrictive(answer.query)) {
    link(_("Search the full texts"), state.with({ q: `text:(${state.get("q")})`, form: "" }));
  }
  return status;
}
