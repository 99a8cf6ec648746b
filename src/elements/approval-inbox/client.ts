import * as z from 'zod/mini';
import { check, jsonObject } from '../../model/check.js';
import { RESOLUTIONS, type InboxCall, type InboxDecision, type InboxPage } from '../../model/inbox.js';
import { isObject } from '../../model/json/json.js';
import { STATUSES } from '../../model/request/decision.js';
import { textOfError, UserFacingError } from '../../model/user-facing-error.js';
import { ServerClock } from '../../transports/ag-ui/server-clock.js';
import { noAnswer, readText, request, routeUnder, successful } from '../../transports/http.js';
import type { TransportOptions } from '../../transports/options.js';
import { localized } from '../../transports/strings.js';
import { jsonOrText } from '../../transports/wire.js';

const TIMEOUT_MS = 20_000;

const optionalText = z.optional(z.string());
const userShape = { id: z.string(), name: optionalText };
const callSchema = z.object({
  id: z.string(),
  version: z.number(),
  // A later server may know more statuses.
  status: z.catch(z.enum(STATUSES), 'unknown'),
  // The card checks this, so that one bad call leaves the others readable.
  call: jsonObject,
  tooLarge: z.optional(z.boolean()),
  proposed: z.optional(jsonObject),
  askedBy: z.object(userShape),
  askedAt: z.string(),
  expiresAt: optionalText,
  digest: z.string(),
  text: optionalText,
  notes: z.optional(z.array(z.unknown())),
  prose: z.optional(z.boolean()),
  resolution: z.optional(
    z.object({ type: z.enum(RESOLUTIONS), at: z.string(), by: z.optional(z.object(userShape)), reason: optionalText }),
  ),
}) as unknown as z.ZodMiniType<InboxCall>;
const pageSchema = z.object({
  approver: z.object({ ...userShape, roles: z.array(z.string()) }),
  waiting: z.array(callSchema),
  next: optionalText,
  decided: z.array(callSchema),
});

interface InboxRequest {
  route: string;
  query?: Record<string, string>;
  body?: object;
}

/** The inbox's routes on the server. `connect` gives the options for each request. */
export class InboxClient {
  readonly #connect: () => Promise<TransportOptions>;

  constructor(connect: () => Promise<TransportOptions>) {
    this.#connect = connect;
  }

  async page(cursor?: string): Promise<InboxPage> {
    const [page, clock] = await this.#send(pageSchema, { route: 'approvals', query: cursor ? { cursor } : {} });
    return { ...page, waiting: page.waiting.map((call) => ({ ...call, expiresAt: clock.local(call.expiresAt) })) };
  }

  /** Gives nothing for a call that was erased, or that this approver may no longer see. */
  async find(id: string): Promise<InboxCall | undefined> {
    try {
      return (await this.#send(callSchema, { route: 'approval', query: { id } }))[0];
    } catch (error) {
      if (textOfError(error).values?.serverCode === 'serverApprovalNotFound') return undefined;
      throw error;
    }
  }

  /** Gives the call as it then stands, whoever decided it. */
  async decide(body: InboxDecision): Promise<InboxCall> {
    return (await this.#send(callSchema, { route: 'approval', body }))[0];
  }

  async #send<Reply>(
    schema: z.ZodMiniType<Reply>,
    { route, query, body }: InboxRequest,
  ): Promise<[Reply, ServerClock]> {
    const options = await this.#connect();
    const url = new URL(routeUnder(options.endpoint, route), document.baseURI);
    for (const [name, value] of Object.entries(query ?? {})) url.searchParams.set(name, value);
    const contact = { signal: AbortSignal.timeout(TIMEOUT_MS), keepAlive: () => {} };
    try {
      const response = await request(options, contact, { url: url.href, body, accept: 'application/json' });
      const reply = jsonOrText(await readText(await successful(response, contact), contact));
      if (!isObject(reply)) throw noAnswer(response, reply);
      return [check(schema, reply, 'reply'), new ServerClock(response)];
    } catch (error) {
      throw contact.signal.aborted ? new UserFacingError(localized('httpUnreachable')) : error;
    }
  }
}
