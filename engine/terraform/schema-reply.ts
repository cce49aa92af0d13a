// A provider's replies about its schemas, as gRPC carries them: five bytes, then a protobuf message. The field
// numbers are those of Terraform's tfplugin5.proto and tfplugin6.proto, which agree in them.

const PREFIX_BYTES = 5;
const VARINT = 0;
const BYTES = 2;
const MAP_KEY = 1;
const CAPABILITIES = 6;
const SCHEMA_IS_OPTIONAL = 2;

/** By method, the reply's fields that are maps by a type's name. */
const MAPS_BY_TYPE: Readonly<Record<string, readonly number[]>> = {
  GetSchema: [2, 3, 8, 9],
  GetProviderSchema: [2, 3, 8, 9],
  GetResourceIdentitySchemas: [1],
};

interface Field {
  readonly number: number;
  readonly value: Buffer;
  /** With its tag and length. */
  readonly whole: Buffer;
}

function fieldsOf(message: Buffer): Field[] {
  let at = 0;
  function varint(): number {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = message.readUInt8(at++);
      value += (byte % 128) * scale;
      if (byte < 128) return value;
    }
  }
  const fields: Field[] = [];
  while (at < message.length) {
    const start = at;
    const tag = varint();
    if (tag % 8 !== VARINT && tag % 8 !== BYTES) throw new Error(`a schema has a field of type ${tag % 8}`);
    const length = tag % 8 === BYTES ? varint() : undefined;
    const from = at;
    if (length === undefined) varint();
    else at += length;
    fields.push({ number: tag >> 3, value: message.subarray(from, at), whole: message.subarray(start, at) });
  }
  return fields;
}

const valueIn = (message: Buffer, wanted: number): Buffer =>
  fieldsOf(message).find(({ number }) => number === wanted)?.value ?? Buffer.alloc(0);

export const EMPTY_MESSAGE = Buffer.alloc(PREFIX_BYTES);

export const schemaMethodOf = (protocol: number): string =>
  protocol === 5 ? "GetSchema" : "GetProviderSchema";

export const isAboutSchemas = (method: string): boolean => Object.hasOwn(MAPS_BY_TYPE, method);

/** Whether the provider says that it works without having been asked for its schema. */
export const mayGoUnasked = (method: string, reply: Buffer): boolean =>
  method === "GetResourceIdentitySchemas" ||
  valueIn(valueIn(reply.subarray(PREFIX_BYTES), CAPABILITIES), SCHEMA_IS_OPTIONAL)[0] === 1;

/** The reply without the schemas of other types. What stays is the provider's own bytes. */
export function withOnly(types: ReadonlySet<string>, method: string, reply: Buffer): Buffer {
  const kept = fieldsOf(reply.subarray(PREFIX_BYTES)).filter(
    ({ number, value }) =>
      !MAPS_BY_TYPE[method]!.includes(number) || types.has(valueIn(value, MAP_KEY).toString()),
  );
  const shorter = Buffer.concat([Buffer.alloc(PREFIX_BYTES), ...kept.map(({ whole }) => whole)]);
  shorter.writeUInt32BE(shorter.length - PREFIX_BYTES, 1);
  return shorter;
}
