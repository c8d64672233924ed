// One result, and the links between pages of them.

import { type Card, plainTitle, titleParts } from "../search/cards";
import { element } from "./dom";
import type { Highlighter } from "./highlight";
import type { State } from "./state";

export const PAGE_LENGTH = 10;

const MONTHS =
  "January February March April May June July August September October November December".split(
    " ",
  );

export function resultItem(card: Card, highlighter: Highlighter): HTMLElement {
  const snippet = highlighter.snippet(card.text ?? (card.abstract || card.keywords.join("; ")));
  const source = [card.series, dateInWords(card.date)]
    .filter(Boolean)
    .map((text) => element("span", {}, text));
  const lines = [
    card.authors.length > 0 && element("div", {}, ...highlighter.marked(card.authors.join(", "))),
    snippet !== "" &&
      element("p", { class: "snippet", dir: "auto" }, ...highlighter.marked(snippet)),
    element(
      "div",
      { class: "source" },
      ...[...source, access(card)].flatMap((span) => [span, " "]),
    ),
  ];
  return element("li", {}, title(card, highlighter), ...lines.filter((line) => line !== false));
}

function title(card: Card, highlighter: Highlighter): HTMLElement {
  const link = element("a", { href: card.path, dir: "auto" });
  let inside = link;
  titleParts(card).forEach((part, at) => {
    if (at % 2 === 0) inside.append(...highlighter.marked(part));
    else if (part.startsWith("</")) inside = inside.parentElement ?? link;
    else inside = inside.appendChild(element(part.slice(1, -1)));
  });
  return link;
}

function access(card: Card): HTMLElement {
  if (!card.handle)
    return element("span", {}, card.path.includes("://") ? "A web page" : "A page of this site");
  if (card.download === null) return element("span", { class: "print" }, "Print only");
  const link = {
    class: "online",
    href: card.download,
    "aria-label": `Download ${plainTitle(card)}`,
  };
  return element("span", {}, card.download ? element("a", link, "Download") : "File missing");
}

function dateInWords(date: string): string {
  const [year, month = 0, day] = date.split("-").map(Number);
  return [day, MONTHS[month - 1], year].filter(Boolean).join(" ");
}

export function pageLinks(state: State, page: number, pages: number): HTMLElement[] {
  const link = (to: number, label = String(to)) => {
    const href = state.with({ page: to > 1 ? String(to) : "" }).address;
    return element("a", to === page ? { href, "aria-current": "page" } : { href }, label);
  };
  const near = new Set(
    [1, page - 2, page - 1, page, page + 1, page + 2, pages].filter((to) => to >= 1 && to <= pages),
  );
  return [
    ...(page > 1 ? [link(page - 1, "Previous")] : []),
    ...[...near].flatMap((to) =>
      to > 1 && !near.has(to - 1) ? [element("span", {}, "…"), link(to)] : link(to),
    ),
    ...(page < pages ? [link(page + 1, "Next")] : []),
  ];
}
