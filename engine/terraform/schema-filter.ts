// Most of a small plan goes on the schemas of the thousand types that it doesn't use. This stands between Terraform
// and a provider, and leaves those out. Every other call passes as it is.
import { once } from "node:events";
import {
  type ClientHttp2Session,
  connect,
  createServer,
  type IncomingHttpHeaders,
  type ServerHttp2Stream,
} from "node:http2";
import { createConnection } from "node:net";
import { buffer } from "node:stream/consumers";
import { EMPTY_MESSAGE, isAboutSchemas, mayGoUnasked, schemaMethodOf, withOnly } from "./schema-reply.js";

interface Reply {
  readonly headers: IncomingHttpHeaders;
  readonly body: Buffer;
  /** None, where the headers are all. */
  readonly trailers?: IncomingHttpHeaders;
}

export interface SchemaFilter {
  /** The provider's program. */
  readonly file: string;
  /** The version of Terraform's protocol that it speaks. */
  readonly protocol: number;
  readonly types: ReadonlySet<string>;
  /** The provider's socket. */
  readonly from: string;
  /** The one for Terraform. */
  readonly to: string;
}

const GRPC = { ":method": "POST", "content-type": "application/grpc", te: "trailers" };
const IN_MEGABYTES = { maxSessionMemory: 256 };

/** By program and method. Terraform asks before it configures a provider, so they hold nothing of any root's. */
const schemas = new Map<string, Reply>();

async function call(
  provider: ClientHttp2Session,
  request: IncomingHttpHeaders,
  body: Buffer,
): Promise<Reply> {
  const stream = provider.request(request);
  let headers: IncomingHttpHeaders = {};
  let trailers: IncomingHttpHeaders | undefined;
  stream
    .on("response", (given) => (headers = given))
    .on("trailers", (given: IncomingHttpHeaders) => (trailers = given));
  stream.end(body);
  return { body: await buffer(stream), headers, trailers };
}

function respond(stream: ServerHttp2Stream, { headers, body, trailers }: Reply): void {
  if (!trailers) return stream.respond(headers, { endStream: true });
  stream.respond(headers, { waitForTrailers: true });
  stream.on("wantTrailers", () => stream.sendTrailers(trailers)).end(body);
}

/** Listens until what it returns is called. */
export async function filterSchemas({ file, protocol, types, from, to }: SchemaFilter): Promise<() => void> {
  const provider = connect("http://localhost", {
    ...IN_MEGABYTES,
    createConnection: () => createConnection(from),
  });

  // Whatever breaks here fails Terraform's call, and Terraform reports that.
  const ignore = (): void => undefined;
  provider.on("error", ignore);

  const keyOf = (method: string): string => `${file} ${method}`;
  const first = schemaMethodOf(protocol);
  // Asked at once, so that the provider writes it while Terraform is still reading the state.
  const early = schemas.has(keyOf(first))
    ? undefined
    : call(provider, { ...GRPC, ":path": `/tfplugin${protocol}.Provider/${first}` }, EMPTY_MESSAGE);
  early?.catch(ignore);

  async function answer(stream: ServerHttp2Stream, headers: IncomingHttpHeaders): Promise<Reply> {
    const body = await buffer(stream);
    const method = headers[":path"]?.split("/").at(-1) ?? "";
    if (!isAboutSchemas(method)) return call(provider, headers, body);
    const key = keyOf(method);
    const reply =
      schemas.get(key) ?? (await (method === first && early ? early : call(provider, headers, body)));
    if (reply.trailers?.["grpc-status"] !== "0") return reply;
    if (mayGoUnasked(method, reply.body)) schemas.set(key, reply);
    return { ...reply, body: withOnly(types, method, reply.body) };
  }

  const server = createServer(IN_MEGABYTES).on("stream", (stream, headers) => {
    stream.on("error", ignore);
    answer(stream, headers)
      .then((reply) => respond(stream, reply))
      .catch((thrown: unknown) => stream.destroy(thrown as Error));
  });
  await once(server.listen(to), "listening");
  return () => {
    provider.destroy();
    server.close();
  };
}
