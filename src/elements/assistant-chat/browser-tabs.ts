import type { Claim, TabMessage, Tabs } from '../../conversation/sync/tabs.js';

const DATABASE = 'tool-confirmation';
const CLAIMS = 'claims';
/** Some browsers never answer when IndexedDB is blocked. */
const GIVE_UP_MS = 5000;

/** One read-write transaction, which IndexedDB runs alone across all tabs. Unlike Web Locks, it works on plain HTTP. */
function claim(key: string, mine?: Claim): Promise<Claim | undefined> {
  return new Promise<Claim | undefined>((resolve, reject) => {
    setTimeout(reject, GIVE_UP_MS);
    const opening = indexedDB.open(DATABASE, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(CLAIMS);
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(CLAIMS, 'readwrite');
      const claims = transaction.objectStore(CLAIMS);
      const reading = claims.get(key) as IDBRequest<Claim | undefined>;
      reading.onsuccess = () => mine && !reading.result && claims.put(mine, key);
      transaction.oncomplete = () => resolve(reading.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  }).catch(() => undefined);
}

/** The other tabs of this origin that keep a conversation under the same name. */
export class BrowserTabs implements Tabs {
  readonly claim = claim;

  #channel?: BroadcastChannel;
  readonly #name: string;

  constructor(name: string) {
    this.#name = name;
  }

  get isClosed(): boolean {
    return !this.#channel;
  }

  listen(onMessage: (message: TabMessage) => void): void {
    this.close();
    this.#channel = this.#open();
    if (this.#channel) this.#channel.onmessage = ({ data }: MessageEvent<TabMessage>) => onMessage(data);
  }

  close(): void {
    this.#channel?.close();
    this.#channel = undefined;
  }

  post(message: TabMessage): void {
    // An element that was removed still finishes its turn, and its successor needs to hear how it ended.
    const channel = this.#channel ?? this.#open();
    channel?.postMessage(message);
    if (channel !== this.#channel) channel?.close();
  }

  #open(): BroadcastChannel | undefined {
    try {
      return new BroadcastChannel(this.#name);
    } catch {
      return undefined;
    }
  }
}
