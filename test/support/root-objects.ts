import { chainIdentity } from "../../model/names/identities.js";
import { desiredStateOf } from "../../scripts/cli/desired-state.js";
import { exampleCatalog } from "./catalog.js";
import type { TestSandbox } from "./sandbox.js";

const STORAGE = "https://storage.googleapis.com";

export const objectUrl = (bucket: string, name: string) =>
  `${STORAGE}/storage/v1/b/${bucket}/o/${encodeURIComponent(name)}`;

/** The objects in the bucket of one of the example's roots, or of the chain, as an admin reaches them. */
export function rootObjects({ call }: TestSandbox, root: string, catalog = exampleCatalog()) {
  const { bucket, prefix } = (desiredStateOf(catalog).root(root)?.identity ?? chainIdentity(catalog.platform))
    .stateLocation;
  const pathOf = (name: string) => encodeURIComponent(`${prefix}/${name}`);
  const urlOf = (name: string) => objectUrl(bucket, `${prefix}/${name}`);
  async function contentsAt(url: string) {
    const { status, body } = await call("GET", url);
    if (status === 404) return undefined;
    return typeof body === "string" ? JSON.parse(body) : body;
  }
  async function versionUrls(name: string): Promise<string[]> {
    const { body } = await call(
      "GET",
      `${STORAGE}/storage/v1/b/${bucket}/o?versions=true&prefix=${pathOf(name)}`,
    );
    return body.items.map(({ generation }) => `${urlOf(name)}?generation=${generation}`).reverse();
  }
  return {
    read: (name: string) => contentsAt(`${urlOf(name)}?alt=media`),
    /** Newest first. */
    versions: async (name: string) =>
      Promise.all((await versionUrls(name)).map((url) => contentsAt(`${url}&alt=media`))),
    write: (name: string, body: object) =>
      call("POST", `${STORAGE}/upload/storage/v1/b/${bucket}/o?uploadType=media&name=${pathOf(name)}`, {
        body,
      }),
    remove: (name: string) => call("DELETE", urlOf(name)),
    async removeEveryVersion(name: string) {
      for (const url of await versionUrls(name)) await call("DELETE", url);
    },
  };
}
