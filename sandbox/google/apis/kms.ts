import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import { dropPolicy } from "../access/policies.js";
import type { Target } from "../access/target.js";
import { Collection } from "../core/collection.js";
import { type GoogleContext, type Json, Table, timestamp } from "../core/context.js";
import { DAY } from "../core/durations.js";
import { alreadyExists, failedPrecondition, found, invalid } from "../core/errors.js";
import { checked, finished, objectOf, page, textOf } from "../core/messages.js";
import { Purge } from "../core/purge.js";
import { type Api, type Call, route } from "../core/route.js";

const CIPHER = "aes-256-gcm";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

const idRule = /^[\w-]{1,63}$/;

/** In hex, by the key's name. A key has one version, as nothing here rotates it. */
const material = new Table<string>("keyMaterial");

export const keyRings = new Table<Json>("keyRings");
const cryptoKeys = new Table<Json>("cryptoKeys");
/** The names of deleted keys, which can't be used again. */
const retiredKeys = new Table<true>("retiredKeys");

const rings = new Collection({
  service: "cloudkms",
  type: "KeyRing",
  table: keyRings,
  path: "v1/projects/{project}/locations/{location}/keyRings/{ring}",
  permissions: "cloudkms.keyRings",
  idRule,
  newId: (call) => call.query("keyRingId"),
  prepare: ({ name }, call) => ({ name, createTime: timestamp(call) }),
});

export const keyRingTarget = (
  context: GoogleContext,
  project: string,
  location: string,
  ring: string,
): Target => rings.targetAt(context, { project, location, ring });

function prepareKey(row: Json, call: Call, previous?: Json): Json {
  checked(row.purpose, /^ENCRYPT_DECRYPT$/, "purpose (the sandbox has symmetric keys only)");
  if (row.rotationPeriod && (parseFloat(textOf(row.rotationPeriod)) < DAY || !row.nextRotationTime)) {
    throw invalid("A rotation period is at least a day, and needs a next rotation time.");
  }
  if (previous) return row;
  if (retiredKeys.get(call, textOf(row.name))) throw alreadyExists(`A retired key ${textOf(row.name)}`);
  material.set(call, textOf(row.name), randomBytes(32).toString("hex"));
  const createTime = timestamp(call);
  const versionTemplate = {
    algorithm: "GOOGLE_SYMMETRIC_ENCRYPTION",
    protectionLevel: "SOFTWARE",
    ...objectOf(row.versionTemplate),
  };
  const primary = {
    name: `${textOf(row.name)}/cryptoKeyVersions/1`,
    state: "ENABLED",
    createTime,
    ...versionTemplate,
  };
  return { destroyScheduledDuration: `${30 * DAY}s`, ...row, createTime, versionTemplate, primary };
}

const keys = new Collection({
  service: "cloudkms",
  type: "CryptoKey",
  table: cryptoKeys,
  path: `${rings.path}/cryptoKeys/{key}`,
  permissions: "cloudkms.cryptoKeys",
  parent: rings,
  idRule,
  newId: (call) => call.query("cryptoKeyId"),
  prepare: prepareKey,
});

const primaryOf = (call: Call): Json => objectOf(keys.existing(call).primary);
const versionOf = (call: Call): Json =>
  found(
    call.param("version") === "1" && keys.existing(call).primary ? primaryOf(call) : undefined,
    "Version",
  );
const bytesOf = (call: Call, field: string): Buffer => Buffer.from(textOf(call.body[field]), "base64");

function usableKey(call: Call): Buffer {
  const { name, state } = primaryOf(call);
  if (state !== "ENABLED")
    throw failedPrecondition(`${textOf(name)} is not enabled: it is ${textOf(state)}.`);
  return Buffer.from(material.get(call, keys.name(call)) ?? "", "hex");
}

function encrypt(call: Call): Json {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, usableKey(call), nonce);
  cipher.setAAD(bytesOf(call, "additionalAuthenticatedData"));
  const sealed = [nonce, cipher.update(bytesOf(call, "plaintext")), cipher.final(), cipher.getAuthTag()];
  return { name: primaryOf(call).name, ciphertext: Buffer.concat(sealed).toString("base64") };
}

function decrypt(call: Call): Json {
  const key = usableKey(call);
  const sealed = bytesOf(call, "ciphertext");
  try {
    const cipher = createDecipheriv(CIPHER, key, sealed.subarray(0, NONCE_BYTES), {
      authTagLength: TAG_BYTES,
    });
    cipher.setAAD(bytesOf(call, "additionalAuthenticatedData")).setAuthTag(sealed.subarray(-TAG_BYTES));
    const opened = [cipher.update(sealed.subarray(NONCE_BYTES, -TAG_BYTES)), cipher.final()];
    return { plaintext: Buffer.concat(opened).toString("base64"), usedPrimary: true };
  } catch {
    throw invalid("Decryption failed: the ciphertext is invalid.");
  }
}

const destruction = new Purge("key", (context, name) => {
  const key = cryptoKeys.get(context, name);
  if (key) key.primary = { ...objectOf(key.primary), state: "DESTROYED", destroyTime: undefined };
  material.delete(context, name);
});

function versionIn(call: Call, ...states: readonly string[]): Json {
  const version = versionOf(call);
  if (states.includes(textOf(version.state))) return version;
  throw failedPrecondition(`${textOf(version.name)} is ${textOf(version.state)}.`);
}

const deletion = (call: Call): Json =>
  finished(call, keys.name(call).split("/").slice(0, 4).join("/"), "google.protobuf.Empty", {});

function deleteVersion(call: Call): Json {
  versionIn(call, "DESTROYED");
  delete keys.existing(call).primary;
  return deletion(call);
}

function deleteKey(call: Call): Json {
  if (keys.existing(call).primary) throw failedPrecondition("Delete each of the key's versions first.");
  dropPolicy(call, keys.target(call));
  cryptoKeys.delete(call, keys.name(call));
  retiredKeys.set(call, keys.name(call), true);
  return deletion(call);
}

const versions = "cloudkms.cryptoKeyVersions";
const versionsPath = `${keys.path}/cryptoKeyVersions`;

export const kms: Api = {
  service: "cloudkms",
  enabledIn: "both",
  routes: [
    ...rings.routes("create", "get", "list"),
    ...rings.policyRoutes("cloudkms.keyRings"),
    ...keys.routes("create", "get", "list", "update"),
    ...keys.policyRoutes("cloudkms.cryptoKeys"),
    route(`POST ${keys.path}:encrypt`, `${versions}.useToEncrypt`, keys.target, encrypt),
    route(`POST ${keys.path}:decrypt`, `${versions}.useToDecrypt`, keys.target, decrypt),
    route(`GET ${versionsPath}`, `${versions}.list`, keys.target, (call) =>
      page(call, "cryptoKeyVersions", keys.existing(call).primary ? [primaryOf(call)] : []),
    ),
    route(`GET ${versionsPath}/{version}`, `${versions}.get`, keys.target, versionOf),
    route(`POST ${versionsPath}/{version}:destroy`, `${versions}.destroy`, keys.target, (call) =>
      Object.assign(versionIn(call, "ENABLED", "DISABLED"), {
        state: "DESTROY_SCHEDULED",
        destroyTime: destruction.schedule(call, keys.name(call)),
      }),
    ),
    route(`POST ${versionsPath}/{version}:restore`, `${versions}.restore`, keys.target, (call) => {
      const version = versionIn(call, "DESTROY_SCHEDULED");
      destruction.cancel(call, keys.name(call));
      return Object.assign(version, { state: "DISABLED", destroyTime: undefined });
    }),
    route(`PATCH ${versionsPath}/{version}`, `${versions}.update`, keys.target, (call) =>
      Object.assign(versionIn(call, "ENABLED", "DISABLED"), {
        state: checked(call.body.state, /^(EN|DIS)ABLED$/, "state"),
      }),
    ),
    route(`DELETE ${versionsPath}/{version}`, `${versions}.delete`, keys.target, deleteVersion),
    route(`DELETE ${keys.path}`, "cloudkms.cryptoKeys.delete", keys.target, deleteKey),
  ],
};
