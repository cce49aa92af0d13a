import { seedProjectId } from "../../model/names/projects.js";
import { exampleCatalog } from "../support/catalog.js";
import { filled, type Handling, type Removal } from "./handling.js";

const at = (api: string, version = "v1") => `https://${api}.googleapis.com/${version}`;
const MANAGER = at("cloudresourcemanager");
const FOLDERS = at("cloudresourcemanager", "v3");
const COMPUTE = at("compute", "compute/v1");
const DNS = at("dns", "dns/v1");
const RUN = at("run", "v2");
const STORAGE = at("storage", "storage/v1");
const INSTANCES = `${at("sqladmin", "sql/v1beta4")}/projects/{project}/instances`;
const BILLING = `${at("cloudbilling")}/{id}/billingInfo`;

const RESTORABLE = { code: "deletion-scheduled" };
const STAGING_EDGE = /^edge-staging /;

const byId = (base: string, sample?: RegExp): Handling => ({ url: `${base}/{id}`, sample });

const posts =
  (url: string, body: (attributes: Record<string, any>) => object = () => ({})): Removal =>
  (resource, { call }) =>
    call("POST", filled(url, resource), body(resource.attributes));

const withoutMember = (policy: any, { role, member, condition }: Record<string, any>) => ({
  ...policy,
  version: 3,
  bindings: policy.bindings
    .map((binding) =>
      binding.role === role && binding.condition?.title === condition[0]?.title
        ? { ...binding, members: binding.members.filter((one: string) => one !== member) }
        : binding,
    )
    .filter(({ members }) => members.length > 0),
});

/** `holder` ends in what stands before the name of a method. */
const member = (method: "GET" | "POST", holder: string, sample?: RegExp): Handling => ({
  url: `${holder}getIamPolicy`,
  read: `${method} ${holder}getIamPolicy`,
  sample,
  async remove(resource, { call }) {
    const url = filled(holder, resource);
    const policy = await (method === "GET"
      ? call(method, `${url}getIamPolicy?options.requestedPolicyVersion=3`)
      : call(method, `${url}getIamPolicy`, { options: { requestedPolicyVersion: 3 } }));
    await call("POST", `${url}setIamPolicy`, { policy: withoutMember(policy, resource.attributes) });
  },
});

const GRANTS: Record<string, Handling> = {
  google_artifact_registry_repository_iam_member: member(
    "GET",
    `${at("artifactregistry")}/{repository}:`,
    /help-center_staging__apply/,
  ),
  google_billing_account_iam_member: member(
    "GET",
    `${at("cloudbilling")}/billingAccounts/{billing_account_id}:`,
    /support-help__apply.*costsManager/,
  ),
  google_cloud_run_v2_job_iam_member: member("GET", `${RUN}/{name}:`),
  google_compute_subnetwork_iam_member: member(
    "GET",
    `${COMPUTE}/{subnetwork}/`,
    /^network-staging .*run-agent/,
  ),
  google_dns_managed_zone_iam_member: member("POST", `${DNS}/{managed_zone}:`, /^dns .*staging__edge-apply/),
  google_folder_iam_member: member("POST", `${FOLDERS}/{folder}:`, /support-help__apply.*projectCreator/),
  google_iap_web_backend_service_iam_member: member("POST", `${at("iap")}/{web_backend_service}:`),
  google_kms_crypto_key_iam_member: member("GET", `${at("cloudkms")}/{crypto_key_id}:`),
  google_project_iam_member: member("POST", `${MANAGER}/projects/{project}:`, /^telemetry-support-help /),
  google_pubsub_subscription_iam_member: member("GET", `${at("pubsub")}/{subscription}:`),
  google_pubsub_topic_iam_member: member("GET", `${at("pubsub")}/{topic}:`, /^data-.*topic-use/),
  google_secret_manager_secret_iam_member: member("GET", `${at("secretmanager")}/{secret_id}:`, /^data-/),
  google_service_account_iam_member: member(
    "POST",
    `${at("iam")}/{service_account_id}:`,
    /trust_help-center/,
  ),
  google_storage_bucket_iam_member: {
    url: `${STORAGE}/{bucket}/iam`,
    sample: /team-stores_help-center_staging/,
    async remove(resource, { call }) {
      const url = filled(`${STORAGE}/{bucket}/iam`, resource);
      const policy = await call("GET", `${url}?optionsRequestedPolicyVersion=3`);
      await call("PUT", url, withoutMember(policy, resource.attributes));
    },
  },
  google_storage_bucket_iam_binding: {
    url: `${STORAGE}/{bucket}/iam`,
    remove: { impossible: "Plat's bindings say that nobody has a role, so there is nothing to delete" },
  },
};

const ORGANISATION: Record<string, Handling> = {
  google_folder: {
    ...byId(FOLDERS, /folder_support_help/),
    ...RESTORABLE,
    makesData: /^POST .*googleapis.*\/folders$/,
    isAlone: true,
    async remove({ attributes: { id, folder_id } }, { call, removeAll }) {
      await removeAll(
        ({ type, attributes }) => type === "google_project" && attributes.folder_id === folder_id,
      );
      await call("DELETE", `${FOLDERS}/${id}`);
    },
  },
  google_folder_organization_policy: {
    url: `${MANAGER}/{folder}`,
    read: `POST ${MANAGER}/{folder}:getOrgPolicy`,
    isOnlyCleared: true,
    remove: posts(`${MANAGER}/{folder}:clearOrgPolicy`, ({ constraint }) => ({ constraint })),
  },
  google_folder_iam_audit_config: {
    url: `${FOLDERS}/{folder}:getIamPolicy`,
    read: `POST ${FOLDERS}/{folder}:getIamPolicy`,
    async remove({ attributes: { folder, service } }, { call }) {
      const policy = await call("POST", `${FOLDERS}/${folder}:getIamPolicy`, {
        options: { requestedPolicyVersion: 3 },
      });
      const auditConfigs = policy.auditConfigs.filter((one) => one.service !== service);
      await call("POST", `${FOLDERS}/${folder}:setIamPolicy`, {
        policy: { ...policy, auditConfigs },
        updateMask: "bindings,auditConfigs",
      });
    },
  },
  google_org_policy_policy: byId(at("orgpolicy", "v2"), /resourceLocations/),
  google_essential_contacts_contact: {
    ...byId(at("essentialcontacts"), /finance/),
    remove: ({ attributes: { id } }, { call }) =>
      call("DELETE", `${at("essentialcontacts")}/${id}`, undefined, {
        "x-goog-user-project": seedProjectId(exampleCatalog().platform),
      }),
  },
  google_logging_folder_sink: byId(at("logging", "v2")),
  google_logging_project_bucket_config: {
    ...byId(at("logging", "v2")),
    ...RESTORABLE,
    makesData: /^POST .*\/buckets:createAsync$/,
    isTakenOver: true,
  },
  google_project: {
    ...byId(MANAGER, /help-center_staging/),
    ...RESTORABLE,
    makesData: /^POST .*\/projects$/,
  },
  google_project_service: {
    url: `${at("serviceusage")}/projects/{project}/services`,
    sample: /help-center_staging__logging/,
    remove: posts(`${at("serviceusage")}/projects/{project}/services/{service}:disable`),
  },
  google_billing_project_info: {
    url: BILLING,
    sample: /pricing-lab_staging/,
    isToldAs: "project {project}",
    isReadBy: "google_project",
    code: "project-unbilled",
    remove: (resource, { call }) => call("PUT", filled(BILLING, resource), { billingAccountName: "" }),
  },
  google_billing_budget: byId(at("billingbudgets"), /help-center_staging/),
  google_monitoring_notification_channel: {
    ...byId(at("monitoring", "v3"), /help-center_staging/),
    remove: ({ attributes: { id } }, { call }) =>
      call("DELETE", `${at("monitoring", "v3")}/${id}?force=true`),
  },
  google_monitoring_uptime_check_config: {
    ...byId(at("monitoring", "v3"), /help-center_staging/),
    assigned: ["uptime_check_id"],
  },
  google_privileged_access_manager_entitlement: byId(at("privilegedaccessmanager"), /cart_production/),
  google_cloud_identity_group: byId(at("cloudidentity"), /logistics__everyone/),
  google_cloud_identity_group_membership: byId(at("cloudidentity")),
  google_iam_workload_identity_pool: { ...byId(at("iam")), ...RESTORABLE },
  google_iam_workload_identity_pool_provider: { ...byId(at("iam")), ...RESTORABLE },
  google_organization_iam_custom_role: { ...byId(at("iam"), /zone-sharer/), ...RESTORABLE },
  google_service_account: byId(at("iam"), /back-office_staging__runtime/),
};

const STORES: Record<string, Handling> = {
  google_storage_bucket: {
    url: `${STORAGE}/b/{name}`,
    sample: /orders_staging_invoices/,
    ...RESTORABLE,
    makesData: /^POST .*storage\/v1\/b$/,
    async remove({ attributes: { name } }, { call }) {
      const url = `${STORAGE}/b/${name}`;
      for (const object of (await call("GET", `${url}/o?versions=true`)).items ?? [])
        await call("DELETE", `${url}/o/${encodeURIComponent(object.name)}?generation=${object.generation}`);
      await call("DELETE", url);
    },
  },
  google_sql_database_instance: {
    url: `${INSTANCES}/{name}`,
    sample: /production/,
    assigned: ["dns_name", "psc_service_attachment_link", "service_account_email_address"],
    makesData: /^POST .*sqladmin.*\/instances$/,
    async remove(resource, { call }) {
      const url = filled(`${INSTANCES}/{name}`, resource);
      await call("PATCH", url, { settings: { deletionProtectionEnabled: false } });
      await call("DELETE", url);
    },
  },
  google_sql_database: {
    url: `${INSTANCES}/{instance}/databases/{name}`,
    sample: /staging/,
    makesData: /^POST .*\/databases$/,
  },
  google_sql_user: {
    url: `${INSTANCES}/{instance}/users?name={name}`,
    read: `GET ${INSTANCES}/{instance}/users*`,
    // It owns the tables.
    makesData: /^POST .*sqladmin.*\/users$/,
    sample: /production/,
  },
  google_secret_manager_secret: {
    ...byId(at("secretmanager"), /orders_production_payment-key/),
    isTakenOver: true,
    makesData: /^POST .*\/secrets$/,
  },
  google_secret_manager_secret_version: {
    ...byId(at("secretmanager")),
    remove: posts(`${at("secretmanager")}/{id}:destroy`),
  },
  google_kms_key_ring: {
    ...byId(at("cloudkms"), /help-center_staging/),
    makesData: /^POST .*\/keyRings$/,
    remove: { impossible: "Cloud KMS has no call that deletes a key ring" },
  },
  google_kms_crypto_key: {
    ...byId(at("cloudkms"), /help-center_production/),
    makesData: /^POST .*\/cryptoKeys$/,
    remove: {
      impossible:
        "Cloud KMS deletes a key only after its versions, and retires its name for good, so no remedy brings it back",
    },
  },
  google_artifact_registry_repository: {
    ...byId(at("artifactregistry"), /help-center_production/),
    makesData: /^POST .*\/repositories$/,
  },
  google_pubsub_topic: {
    ...byId(at("pubsub"), /^data-.*staging/),
    // Its subscriptions' backlogs go with it.
    makesData: /^PUT .*\/topics\/[^/]+$/,
  },
  google_pubsub_subscription: byId(at("pubsub"), /fulfilment_production_orders_order-placed$/),
};

const NETWORKS: Record<string, Handling> = {
  google_compute_network: byId(COMPUTE, /staging/),
  google_compute_subnetwork: byId(COMPUTE, /staging/),
  google_compute_shared_vpc_host_project: {
    url: `${COMPUTE}/projects/{project}`,
    sample: /staging/,
    isTakenOver: true,
    async remove({ attributes: { project } }, { call, removeAll }) {
      await removeAll(({ attributes }) => attributes.host_project === project);
      await call("POST", `${COMPUTE}/projects/${project}/disableXpnHost`, {});
    },
  },
  google_compute_shared_vpc_service_project: {
    url: `${COMPUTE}/projects/{service_project}/getXpnHost`,
    sample: /staging .*pricing-lab/,
    isTakenOver: true,
    remove: posts(`${COMPUTE}/projects/{host_project}/disableXpnResource`, ({ service_project }) => ({
      xpnResource: { id: service_project, type: "PROJECT" },
    })),
  },
  google_compute_address: byId(COMPUTE, /staging/),
  google_compute_forwarding_rule: byId(COMPUTE, /staging/),
  google_compute_backend_service: byId(COMPUTE, /help-center_staging/),
  google_compute_region_network_endpoint_group: byId(COMPUTE, /help-center_staging/),
  google_compute_global_address: { ...byId(COMPUTE, STAGING_EDGE), assigned: ["address"] },
  google_compute_global_forwarding_rule: byId(COMPUTE, STAGING_EDGE),
  google_compute_ssl_policy: byId(COMPUTE, STAGING_EDGE),
  google_compute_target_http_proxy: byId(COMPUTE, STAGING_EDGE),
  google_compute_target_https_proxy: byId(COMPUTE, STAGING_EDGE),
  google_compute_url_map: byId(COMPUTE, /^edge-staging .*router/),
  google_certificate_manager_certificate: byId(at("certificatemanager"), STAGING_EDGE),
  google_certificate_manager_certificate_map: byId(at("certificatemanager"), STAGING_EDGE),
  google_certificate_manager_certificate_map_entry: byId(at("certificatemanager"), STAGING_EDGE),
  google_certificate_manager_dns_authorization: {
    ...byId(at("certificatemanager"), STAGING_EDGE),
    assigned: ["dns_resource_record.0.data"],
  },
  google_dns_managed_zone: {
    ...byId(DNS, /^dns .*staging/),
    makesData: /^POST .*\/managedZones$/,
    async remove({ attributes: { id } }, { call, removeAll }) {
      await removeAll(
        ({ type, attributes }) => type === "google_dns_record_set" && attributes.id.startsWith(id),
      );
      await call("DELETE", `${DNS}/${id}`);
    },
  },
  google_dns_record_set: {
    ...byId(DNS, /^edge-staging .*hostname_cart/),
    read: `GET ${DNS}/projects/{project}/managedZones/{managed_zone}/rrsets*`,
  },
};

const PROCESSES: Record<string, Handling> = {
  google_cloud_run_v2_service: byId(RUN, /^workload-orders-staging /),
  google_cloud_run_v2_job: byId(RUN, /daily-totals/),
  google_cloud_run_v2_worker_pool: byId(RUN, /staging/),
  google_cloud_scheduler_job: byId(at("cloudscheduler")),
};

export const GOOGLE: Record<string, Handling> = {
  ...GRANTS,
  ...ORGANISATION,
  ...STORES,
  ...NETWORKS,
  ...PROCESSES,
};
