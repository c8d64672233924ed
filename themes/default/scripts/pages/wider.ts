// On the search page of a child: keeps the link to its parent's search on the same query.

import { State } from "../ui/state";

const link = document.querySelector<HTMLAnchorElement>("#wider");
const results = document.getElementById("found");

function follow(): void {
  // A document's id, like a page of results, means something else there.
  const { address } = new State().with({ similar: "" });
  if (link) link.search = address.startsWith("?") ? address : "";
}

follow();
// The page marks its results as busy whenever its address changes.
if (results) new MutationObserver(follow).observe(results, { attributeFilter: ["aria-busy"] });
