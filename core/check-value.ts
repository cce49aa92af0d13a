import { Ajv, type SchemaObject, type ValidateFunction } from "ajv";
import { type Ref, schemaOf } from "./contract.js";

let ajv: Ajv | undefined;
const compiled = new WeakMap<SchemaObject, ValidateFunction>();

/** What is wrong with some data, in words, or nothing if it fits the schema. */
export function misfit(schema: SchemaObject, data: unknown): string | undefined {
  ajv ??= new Ajv({ strict: false, validateSchema: false, meta: false, code: { optimize: false } });
  let validate = compiled.get(schema);
  if (!validate) compiled.set(schema, (validate = ajv.compile(schema)));
  return validate(data) ? undefined : ajv.errorsText(validate.errors, { dataVar: "value" });
}

export function misfitOfValue({ contract }: Ref, value: unknown): string | undefined {
  const schema = schemaOf(contract);
  return schema ? misfit(schema, value) : `no contract is named ${contract}`;
}
