// A profile as the fragment of an address, which a browser sends to no server.

import { _ } from "../messages";
import { type Profile, ProfileError, parsed, written } from "./profile";

export const PAGE = "my-catalogue.html";
export const OPENING = "#profile=";
export const MOST_BYTES = 5_000_000;

export async function asFragment(profile: Profile): Promise<string> {
  const packed = new Blob([written(profile)])
    .stream()
    .pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return OPENING + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** From a whole address, which may be a mirror's, and which an e-mail may have wrapped. */
export async function fromLink(link: string): Promise<Profile> {
  const code = link.replace(/[\s<>]/g, "").split(OPENING)[1];
  if (code === undefined) throw new ProfileError(_("This is not a profile."));
  try {
    const binary = atob(
      code
        .replace(/[^\w-].*/, "")
        .replaceAll("-", "+")
        .replaceAll("_", "/"),
    );
    const packed = new Blob([Uint8Array.from(binary, (byte) => byte.charCodeAt(0))]).stream();
    const bytes = packed.pipeThrough(new DecompressionStream("deflate"));
    return parsed(await bounded(bytes));
  } catch (error) {
    if (error instanceof ProfileError) throw error;
    throw new ProfileError(_("The link is incomplete or damaged."));
  }
}

export async function fromFile(file: Blob): Promise<Profile> {
  return parsed(await bounded(file.stream()));
}

async function bounded(stream: ReadableStream<Uint8Array>): Promise<string> {
  const [reader, decoder] = [stream.getReader(), new TextDecoder()];
  let [text, size] = ["", 0];
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > MOST_BYTES) {
      reader.cancel();
      throw new ProfileError(
        _("A profile may have at most {size} MB.", { size: MOST_BYTES / 1e6 }),
      );
    }
    text += decoder.decode(next.value, { stream: true });
  }
  return text;
}
