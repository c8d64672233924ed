// Keeps harvested/ between builds, and reports a failed source once the site is published.
import { existsSync } from "node:fs";

const content = << relative | string >>;

export async function onPreBuild({ utils }) {
  await utils.cache.restore(`${content}/harvested`);
}

export async function onPostBuild({ utils }) {
  await utils.cache.save(`${content}/harvested`);
}

export function onSuccess({ utils }) {
  if (existsSync(`${content}/.nightly/source-failed`)) {
    utils.build.failPlugin("A source failed. The site has its last good records; see the log.");
  }
}
