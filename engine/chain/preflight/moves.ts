import type { Ref } from "../../../core/contract.js";
import { type Entry, readsOf } from "../../../core/entry.js";
import { entriesIn, liesWithin, productOf } from "../../../core/moves.js";
import type { Transfer } from "../../../core/record.js";
import { isDormant } from "../../../core/root.js";
import { isUnfinished } from "../../../core/unfinished.js";
import { type Product, wholeOf } from "../../../model/catalog.js";
import { errorOf, type Problem } from "../../../model/problem.js";
import type { PreflightContext, PreflightRule } from "./context.js";

/** The domains in which each product has something, by the entries' own word or by the root that holds them. */
function domainsByProduct({ desired, recordSet }: PreflightContext): Map<string, Set<string>> {
  const domains = new Map<string, Set<string>>();
  const note = (product?: string, domain?: string): void => {
    if (product !== undefined && domain !== undefined)
      domains.set(product, (domains.get(product) ?? new Set<string>()).add(domain));
  };
  for (const record of recordSet.all()) {
    const root = desired.root(record.root);
    for (const entry of record.entries) {
      // What only a lease keeps is never applied anew, so its word may be old.
      if (!entry.held) note(entry.origin.product, entry.origin.domain);
      if (root?.arrivals) note(productOf(root, entry), root.domain);
    }
  }
  return domains;
}

function refusal({ name, domain, movedFrom, locate }: Product, live: ReadonlySet<string>): Problem[] {
  const others = [...live].filter((one) => one !== domain);
  const stray = others.find((one) => one !== movedFrom);
  if (stray === undefined) return [];
  const isHalfMoved = live.size > 1 && movedFrom === undefined;
  const problem = { code: "product-moved", ...locate(movedFrom ? "movedFrom" : "domain") } as const;
  if (others.length > 1 && movedFrom === undefined) {
    return [
      errorOf({
        ...problem,
        message: `product "${name}" is on its way between ${others.join(" and ")}, and can't move to ${domain}`,
        remedy: "put back the domain and movedFrom of that move, and let its chain finish first",
      }),
    ];
  }
  return [
    errorOf({
      ...problem,
      message: isHalfMoved
        ? `product "${name}" is partly in ${stray}: its move is not finished`
        : `product "${name}" is live in ${stray}, and can't move to ${domain} ${movedFrom ? `from ${movedFrom}` : "without movedFrom"}`,
      remedy: isHalfMoved
        ? `write movedFrom: ${stray}, and keep it until a chain has passed`
        : `to move it, write movedFrom: ${stray}; a move that is under way must finish first. Otherwise set domain: ${stray} again. To hand it to other people, it is enough to change its team`,
    }),
  ];
}

export const movesAreMeant: PreflightRule = (context) => {
  const { catalog } = context.desired;
  return [...domainsByProduct(context)].flatMap(([name, live]) => {
    const product = wholeOf(catalog).products.get(name);
    return product ? refusal(product, live) : [];
  });
};

/**
 * An extension's entry that reads the old domain's folder or control project may have put something there, which
 * the new root could neither keep nor delete.
 */
function tiedToOldDomain({ desired, recordSet }: PreflightContext, transfer: Transfer): Entry | undefined {
  const { from } = transfer;
  const { isExtension, identityRef } = desired.root(from.root) ?? {};
  if (!isExtension || !identityRef) return undefined;
  const isOldDomains = (ref: Ref): boolean =>
    ref.root === identityRef.root &&
    ref.contract !== identityRef.contract &&
    recordSet.publisherOf(ref)?.origin.domain === from.domain;
  return entriesIn(recordSet.storedOf(from.root), transfer).find((entry) =>
    readsOf(entry).some(isOldDomains),
  );
}

/** An on-demand root gets its identities once the catalog wants something of it, and not for what is only left over. */
function hasNoReceiver({ desired, recordSet }: PreflightContext, { to }: Transfer): boolean {
  const root = desired.root(to.root);
  return root?.identityRef !== undefined && isDormant(root) && !recordSet.publisherOf(root.identityRef);
}

/** A move takes what is there as it is, so that must be settled. One that has begun is never refused. */
export const movesBeginSettled: PreflightRule = (context) => {
  const { catalog } = context.desired;
  const { recordSet } = context;
  const refusals = new Map<string, Problem>();
  for (const transfer of recordSet.transfers) {
    const product = catalog.products.get(transfer.product);
    const old = recordSet.storedOf(transfer.from.root);
    if (!product || old.handingOver) continue;
    const refuse = (why: string, first: string): void =>
      void refusals.set(
        product.name,
        errorOf({
          code: "move-refused",
          message: `product "${product.name}" can't move to ${product.domain} ${why}`,
          remedy: `set domain: ${transfer.from.domain} again and delete movedFrom. It can move once ${first}`,
          ...product.locate("domain"),
        }),
      );
    const unsettled = entriesIn(old, transfer).find(
      (entry) =>
        entry.gone ??
        (isUnfinished(entry) && (entry.leftInPlace === "listed" || liesWithin(entry, transfer.from.domain))),
    );
    const tied = tiedToOldDomain(context, transfer);
    if (product.lifecycle !== "active") refuse(`while it is ${product.lifecycle}`, "it is active again");
    else if (catalog.migration) refuse("while a monolith is being moved in", "plat recut finish has run");
    else if (tied)
      refuse(
        `while ${transfer.from.root} keeps its ${tied.title} in the old domain's folder or control project`,
        "plat.config.ts keeps that in the product's own project, or no longer has it",
      );
    else if (unsettled)
      refuse(`while its ${unsettled.title} is ${unsettled.gone ? "gone" : "half made"}`, "that is settled");
    else if (hasNoReceiver(context, transfer))
      refuse(
        `while ${transfer.from.root} keeps ${entriesIn(old, transfer)[0]?.title}, and the catalog asks nothing of ${transfer.to.root}`,
        "a chain has removed that, or the product uses it again",
      );
  }
  return [...refusals.values()];
};
