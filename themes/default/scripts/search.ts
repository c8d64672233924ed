// The script of search.html.

import { OfflinePanel } from "./offline/panel";
import { type Options, type Results, Searcher } from "./search/searcher";
import { SearchPage } from "./ui/page";

declare global {
  interface Window {
    sitegen: { search: (query: string, options?: Options) => Promise<Results> };
  }
}

const searcher = new Searcher();
window.sitegen = { search: (query, options) => searcher.search(query, options) };
new SearchPage(searcher).start();
if (OfflinePanel.isPossible()) new OfflinePanel(searcher.parts).start();
