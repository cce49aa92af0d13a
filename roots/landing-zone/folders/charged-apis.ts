import { domainOrigin } from "../../../core/origin.js";
import type { Catalog, Domain, Platform, Product } from "../../../model/catalog.js";
import { controlProjectId } from "../../../model/names/projects.js";
import { isActive } from "../../../model/product-data.js";
import { type CloudEntry, entryOf } from "../../common/cloud-entries.js";
import { googleApis } from "../../common/platform-project.js";

// An API stays on, for what is deleted later. But the edit that moves a product may also end what it had.
const NEEDED_BY: Readonly<Record<string, (product: Product, platform: Platform) => boolean>> = {
  iap: ({ audience, movedFrom }) => audience !== "public" || movedFrom !== undefined,
  privilegedaccessmanager: ({ movedFrom }, { emergencyAccess }) =>
    emergencyAccess !== undefined || movedFrom !== undefined,
  pubsub: ({ topics, subscribes, movedFrom }) =>
    topics.some(isActive) || subscribes.length > 0 || movedFrom !== undefined,
  sqladmin: ({ database, movedFrom }) =>
    movedFrom === undefined ? isActive(database) : database !== undefined,
};

/**
 * Google charges Pub/Sub's and Cloud SQL's calls to the caller's project, and refuses them unless they are on there
 * too. It doesn't say whether the other two do the same.
 */
export function chargedApiEntries(catalog: Catalog, domain: Domain): CloudEntry[] {
  const projectId = controlProjectId(catalog.platform, domain.name);
  // A monolith's data counts too: a plan identity reads it in the rehearsal.
  const { products } = catalog.migration?.whole.domains.get(domain.name) ?? domain;
  const active = products.filter(
    ({ lifecycle, movedFrom }) => lifecycle === "active" || movedFrom !== undefined,
  );
  return Object.entries(NEEDED_BY)
    .filter(([, isNeededBy]) => active.some((product) => isNeededBy(product, catalog.platform)))
    .map(([api]) =>
      entryOf(
        "apis",
        {
          key: `charged-api/${domain.name}/${api}`,
          title: `API ${api} of ${projectId}`,
          origin: domainOrigin(domain),
          needs: [`apis/${domain.name}`],
          leftInPlace: "silent",
        },
        { projectId, apis: googleApis(api) },
      ),
    );
}
