// PGlite does not lock its folder, and two processes in one folder corrupt it. The lock is a listening socket, which
// ends with its process however that dies, and never goes stale because its process is busy.
// A process listens first, and then looks for others. Of two that start together, at least one therefore sees the other.
import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { setTimeout as pause } from 'node:timers/promises';
import { socketsOf, type Sockets } from './sockets.js';

/** What the holder says to whoever connects. A process that is still trying hangs up. */
const GREETING = '!';
const GREETING_TIMEOUT_MS = 30_000;
const LONGEST_BACK_OFF_MS = 50;

/** The lock, or a connection to the process that has it. */
export type Locking = { release(): Promise<void> } | { holder: Socket };

const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? '';

/** A connection to a socket's process if that is the holder. Otherwise, whether there is a process at all. */
function knock(address: string): Promise<Socket | 'trying' | 'dead'> {
  return new Promise((resolve, reject) => {
    const socket = connect(address).setTimeout(GREETING_TIMEOUT_MS);
    socket.once('timeout', () => socket.destroy(new Error('Another process has it open, and does not answer.')));
    socket.once('data', () => resolve(socket.setTimeout(0)));
    socket.once('end', () => resolve('trying'));
    socket.on('error', (error) => {
      if (['ECONNREFUSED', 'ENOENT'].includes(codeOf(error))) resolve('dead');
      else if (codeOf(error) === 'ECONNRESET') resolve('trying');
      else reject(error);
    });
  });
}

/** The holder, or whether any other process is trying too. It clears away the sockets of dead ones. */
async function rivalOf(sockets: Sockets, own?: string): Promise<Socket | boolean> {
  let isContested = false;
  for (const name of (await sockets.names()).filter((each) => each !== own)) {
    const found = await sockets.at(name, knock);
    if (found === 'dead') await sockets.remove(name);
    else if (found === 'trying') isContested = true;
    else return found;
  }
  return isContested;
}

async function tryLock(sockets: Sockets, onGuest: (guest: Socket) => void): Promise<Locking | undefined> {
  const own = sockets.newName();
  const guests = new Set<Socket>();
  let holds = false;
  const server = createServer((guest) => {
    guest.on('error', () => guest.destroy());
    if (!holds) return void guest.destroy();
    guests.add(guest.unref().once('close', () => guests.delete(guest)));
    guest.write(GREETING);
    onGuest(guest);
  }).unref();
  async function release(): Promise<void> {
    for (const guest of guests) guest.destroy();
    server.close();
    await sockets.remove(own);
  }

  try {
    await sockets.at(own, (address) => once(server.listen(address), 'listening'));
    const rival = await rivalOf(sockets, own);
    if (typeof rival === 'object') return { holder: rival };
    // Just before it listened, another process may have taken this socket for a dead one.
    holds = !rival && (await sockets.names()).includes(own);
    return holds ? { release } : undefined;
  } catch (error) {
    if (codeOf(error) !== 'EADDRINUSE') throw error;
    const rival = await rivalOf(sockets);
    return typeof rival === 'object' ? { holder: rival } : undefined;
  } finally {
    if (!holds) await release();
  }
}

/** Takes a folder's lock, unless another process has it. `onGuest` is given each process that then asks for it. */
export async function lockFolder(folder: string, onGuest: (guest: Socket) => void): Promise<Locking> {
  const sockets = await socketsOf(folder);
  for (;;) {
    const locking = await tryLock(sockets, onGuest);
    if (locking) return locking;
    await pause(Math.random() * LONGEST_BACK_OFF_MS);
  }
}
