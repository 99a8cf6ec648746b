import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

/** A way to a database on the loopback address that can be cut, as a restart or a failover cuts it. */
export async function relayTo(database: string): Promise<{ url: string; cut(): void; mend(): void; close(): void }> {
  const url = new URL(database);
  const port = Number(url.port);
  const sockets = new Set<Socket>();
  let isCut = false;
  const server = createServer((client) => {
    if (isCut) return void client.destroy();
    const upstream = connect(port, '127.0.0.1');
    for (const socket of [client, upstream]) sockets.add(socket.on('error', () => {}));
    client.pipe(upstream).pipe(client);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  url.port = String((server.address() as AddressInfo).port);

  const cut = () => {
    isCut = true;
    for (const socket of sockets) socket.destroy();
  };
  return { url: url.href, cut, mend: () => (isCut = false), close: () => (cut(), server.close()) };
}
