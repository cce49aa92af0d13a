// Whose records a command that only looks can read: an admin and the platform team read all, a team member their own.
import type { DesiredState } from "../../core/desired-state.js";
import { ImpersonationRefused, OPERATOR } from "../../engine/auth/credentials.js";
import { explainNotBootstrapped } from "../../engine/auth/not-bootstrapped.js";
import { readRecords } from "../../engine/chain/unreadable.js";
import { unlessRefused } from "../../engine/http/request.js";
import type { Session } from "../../engine/session.js";
import type { StatusSubject } from "../../features/status/index.js";
import { readOwnRecords, recordedProduct } from "../../features/status/own-records.js";
import type { Product } from "../../model/catalog.js";
import { chainIdentity } from "../../model/names/identities.js";
import { rootName } from "../../model/names/roots.js";
import { PlatError } from "../../model/problem.js";
import type { ProductFile } from "../../roots/common/product-file.js";
import { cliSession } from "../cli/session.js";

export interface Readable {
  readonly session: Session;
  readonly products: readonly StatusSubject[];
  /** Only the reader's own products were read. */
  readonly isOwnOnly: boolean;
}

const asYourself = (): Promise<Session> => cliSession({ reader: OPERATOR, expectsRefusals: true });

const notYours = (what: string, remedy: string): PlatError =>
  new PlatError({
    code: "permission-denied",
    message: `you may not read the records of ${what}, or the chain has yet to make them`,
    remedy: `${remedy}. To sign in as somebody else, run gcloud auth application-default login`,
  });

export async function readFromCatalog(desired: DesiredState, asked: readonly Product[]): Promise<Readable> {
  const { platform } = desired.catalog;
  const all = { products: asked, isOwnOnly: false };
  const asChain = await cliSession({ reader: chainIdentity(platform).apply });
  const refusal = await readRecords(asChain, desired).catch((thrown: unknown) => {
    if (thrown instanceof ImpersonationRefused) return thrown;
    throw thrown;
  });
  if (!refusal) return { ...all, session: asChain };

  const session = await asYourself();
  const readAll = readRecords(session, desired).then(() => true);
  if (await unlessRefused([403], readAll))
    return session.records.has(rootName.bootstrap) ? { ...all, session } : explainNotBootstrapped(refusal);

  const products = await readOwnRecords(session.records, platform, asked);
  if (products.length > 0) return { session, products, isOwnOnly: true };
  const [only] = asked.length === 1 ? asked : [];
  throw only
    ? notYours(only.name, `ask to be made a member of team ${only.team} or ${platform.team}`)
    : notYours("any product", "ask to be made a member of a product's team");
}

/** In a product's repository. Undefined if the product is not the reader's. */
export async function readOwnProduct(file: ProductFile): Promise<Readable | undefined> {
  const session = await asYourself();
  const { records } = session;
  const space = { prefix: file.prefix, google: { organizationId: file.organizationId } };
  const [product] = await readOwnRecords(records, space, [{ name: file.product, domain: file.domain }]);
  if (!product) return undefined;
  const recorded = recordedProduct(records.recordSet, product, Object.keys(file.environments));
  return { session, products: [recorded], isOwnOnly: true };
}

export async function readFromCheckout(file: ProductFile): Promise<Readable> {
  const readable = await readOwnProduct(file);
  if (readable) return readable;
  throw notYours(
    file.product,
    "ask to be made a member of its team; if it has moved to another domain, pull first",
  );
}
