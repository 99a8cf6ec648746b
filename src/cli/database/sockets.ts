// Where the processes that want a folder find one another.
import { createHash, randomBytes } from 'node:crypto';
import { mkdir, mkdtemp, readdir, realpath, rm, symlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';

/** The sockets of one folder, by name. */
export interface Sockets {
  /** A name for this process to listen on. */
  newName(): string;
  names(): Promise<string[]>;
  /** Gives `use` an address of the socket, which holds until `use` settles. */
  at<T>(name: string, use: (address: string) => Promise<T>): Promise<T>;
  remove(name: string): Promise<void>;
}

/** Files inside the folder, so that containers which share it find them too. Only their owner can connect. */
async function socketFiles(folder: string): Promise<Sockets> {
  const home = path.join(folder, 'tool-confirmation.lock');
  await mkdir(home, { recursive: true, mode: 0o700 });
  return {
    newName: () => randomBytes(8).toString('hex'),
    names: () => readdir(home),
    // An address has room for about 100 bytes, which a folder's path may exceed.
    async at(name, use) {
      const shortcut = await mkdtemp(path.join(tmpdir(), 'tc-'));
      try {
        await symlink(home, path.join(shortcut, 'to'));
        return await use(path.join(shortcut, 'to', name));
      } finally {
        await rm(shortcut, { recursive: true });
      }
    },
    remove: (name) => rm(path.join(home, name), { force: true }),
  };
}

/** Windows has named pipes instead. One name is enough, since only one process can have it, and it ends with that. */
function namedPipe(folder: string): Sockets {
  const pipe = `\\\\.\\pipe\\tool-confirmation-${createHash('sha256').update(folder.toLowerCase()).digest('hex')}`;
  return {
    newName: () => pipe,
    names: () => Promise.resolve([pipe]),
    at: (name, use) => use(name),
    remove: () => Promise.resolve(),
  };
}

export async function socketsOf(folder: string): Promise<Sockets> {
  const real = await realpath(folder);
  return process.platform === 'win32' ? namedPipe(real) : socketFiles(real);
}
