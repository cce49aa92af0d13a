import { billedEnvironments, dataAccess } from "../../../contracts/ready.js";
import { type Catalog, wholeOf } from "../../../model/catalog.js";
import { rootName } from "../../../model/names/roots.js";
import { hasData } from "../../../model/product-data.js";
import { platRole } from "../../../services/google/custom-roles.js";
import { makeDomainRoots } from "../../common/make-root.js";
import { auditedData } from "./audit-targets.js";
import { dataEntries } from "./entries.js";

// A monolith's data counts too: the plan identity rehearses its move, before any factory has granted it anything.
const isWantedIn = (catalog: Catalog, domain: string): boolean =>
  (wholeOf(catalog).domains.get(domain)?.products ?? []).some(
    (product) => hasData(product) && billedEnvironments(product).length > 0,
  );

/** Its apply identity holds nothing of its own: the factory gives it a role for each field that a product uses. */
export const dataRoots = makeDomainRoots("data", (domain, platform, catalog) => ({
  name: rootName.data(domain),
  step: "operations",
  tier: "environment",
  onDemand: { isWanted: isWantedIn(catalog, domain), contract: dataAccess.name },
  identityGrants: [
    {
      to: "plan",
      role: platRole(platform, "data-viewer"),
      on: "domain-folder",
      why: "reads the settings of products' databases, buckets, topics and secrets",
    },
  ],
  seesOnly: "domain",
  entries: (wanted) => dataEntries(wanted, domain),
  otherName: ({ kind, origin }) =>
    kind === "bucket" ? { remedy: "give the bucket another name", at: origin.at } : undefined,
  audited: auditedData,
  loadBuilder: async () => (await import("./build.js")).buildData,
}));
