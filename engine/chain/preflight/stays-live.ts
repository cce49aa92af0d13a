import { liveFixedValues } from "../../../core/fixed-values.js";
import { holdsItem, isRetired } from "../../../core/retained.js";
import { isUnfinished } from "../../../core/unfinished.js";
import { wholeOf } from "../../../model/catalog.js";
import { errorOf, type Problem } from "../../../model/problem.js";
import { dataItems } from "../../../model/product-data.js";
import { hasTombstone, ifFinished, liveBy, type PreflightRule } from "./context.js";

const RENAMING = "If it was renamed, give it its old name back: names never change";

export const liveProductsStay: PreflightRule = ({ desired: { catalog }, recordSet, ledger }) =>
  [...liveBy(recordSet, ({ origin }) => origin.product)].flatMap(([name, live]) => {
    const [{ entry }] = live;
    if (wholeOf(catalog).products.has(name)) return [];
    const wasRetired = hasTombstone(ledger, "product", name);
    if (!wasRetired && live.every((one) => isUnfinished(one.entry))) return [];
    return errorOf({
      code: "product-missing",
      message: `product "${name}" is live, but the catalog no longer has it`,
      remedy: wasRetired
        ? `put ${entry.origin.at.file} back with lifecycle: retired until the chain has finished removing it`
        : `put ${entry.origin.at.file} back. To remove it, merge lifecycle: retiring, then lifecycle: retired, and only then delete the file. Retiring makes nothing that is still missing, so it gets past a first chain that failed. ${RENAMING}`,
      file: entry.origin.at.file,
    });
  });

export const liveDataStays: PreflightRule = ({ desired: { catalog }, recordSet }) =>
  [
    ...liveBy(recordSet, (entry) =>
      holdsItem(entry) && !isRetired(entry, catalog) ? `${entry.origin.product} ${entry.item}` : undefined,
    ),
  ].flatMap(([, [{ entry }]]) => {
    const product = catalog.products.get(entry.origin.product ?? "");
    const { item = "" } = entry;
    if (!product || dataItems(product).has(item)) return [];
    const [field = "", name] = item.split("/");
    const retired = name
      ? `${field}: { ${name}: { lifecycle: retired } }`
      : `${field}: { lifecycle: retired }`;
    return errorOf({
      code: "data-dropped",
      message: `${entry.title} is live, but product "${product.name}" no longer has ${item.replace("/", ".")}`,
      remedy: `put it back. To delete it with its data, merge ${retired}, and remove the line once that chain has finished${name ? `. ${RENAMING}` : ""}`,
      ...product.locate(field),
    });
  });

export const liveDomainsStay: PreflightRule = ({ desired: { catalog }, recordSet }) =>
  [
    ...liveBy(
      recordSet,
      ifFinished(({ origin }) => origin.domain),
    ),
  ]
    .filter(([name]) => !catalog.domains.has(name))
    .map(([name, live]) => {
      const { file } = (live.find(({ entry }) => !entry.origin.product) ?? live[0]).entry.origin.at;
      return errorOf({
        code: "domain-missing",
        message: `domain "${name}" is live, but the catalog no longer has it`,
        remedy: `put ${file} back, with the team that it names; a product that was never finished may stay out. To remove it, retire its products (lifecycle: retiring, then retired), merge lifecycle: retired for the domain, and only then delete the file; it must stay while a product that moved away has something there. ${RENAMING}`,
        file,
      });
    });

export const fixedValuesStay: PreflightRule = ({ desired, recordSet }) => {
  const refusals: Problem[] = [];
  for (const root of desired.roots) {
    // An id that was never granted, because somebody else has it, must be free to change.
    const made = recordSet.recordOf(root.name).entries.filter(({ status }) => status !== "pending");
    if (made.length === 0) continue;
    const recorded = new Map(made.map((entry) => [entry.key, entry]));
    for (const wanted of desired.withKept(recordSet.recordOf(root.name), desired.wanted(root))) {
      const live = recorded.get(wanted.key);
      if (!live || !wanted.fixed) continue;
      const was = liveFixedValues(live, wanted);
      for (const [name, value] of Object.entries(wanted.fixed)) {
        if (was[name] === undefined || was[name] === value) continue;
        const field = wanted.fixedBy?.[name];
        const refusal = errorOf({
          code: "fixed-value-changed",
          message: `${live.title} is live, and this catalog would change its ${name} from ${was[name]} to ${value}`,
          remedy: `undo the edit: ${field?.at(-1) ?? name} can't change without making it anew`,
          root: root.name,
          ...(field ? desired.catalog.platform.locate(...field) : wanted.origin.at),
        });
        // Every name that is made from the platform's field changes with it, and would bury the cause.
        if (field) return [refusal];
        refusals.push(refusal);
      }
    }
  }
  return refusals;
};

export const numbersAreNotLowered: PreflightRule = ({ desired, recordSet }) =>
  desired.roots.flatMap((root) => {
    const record = recordSet.recordOf(root.name);
    // A rise whose apply failed may be taken back.
    const made = record.entries.filter(({ status, neverLowered }) => neverLowered && status === "made");
    if (made.length === 0) return [];
    const wanted = new Map(desired.toHold(record).map((entry) => [entry.key, entry]));
    return made.flatMap(({ key, title, neverLowered = {} }) =>
      Object.entries(neverLowered).flatMap(([name, was]) => {
        const entry = wanted.get(key);
        const value = entry?.neverLowered?.[name] ?? was;
        if (!entry || Number(value) >= Number(was)) return [];
        const isFlag = typeof was === "boolean";
        return errorOf({
          code: "fixed-value-changed",
          message: `${title} is live, and this catalog would ${isFlag ? "change" : "lower"} its ${name} from ${was} to ${value}`,
          remedy: isFlag
            ? `write ${name}: true: it can't be undone`
            : `write ${name}: ${was} or a higher one: it can't go down`,
          root: root.name,
          ...entry.origin.at,
        });
      }),
    );
  });
