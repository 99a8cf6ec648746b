import { execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { cp, mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir, userInfo } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';

const SOURCE = process.env.WORDPRESS_DIR ?? '/usr/share/wordpress';
const PACKAGES = 'wordpress wordpress-theme-twentytwentythree mariadb-server php-cli php-mysql';

const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };
const run = async (program: string, ...args: string[]) => (await promisify(execFile)(program, args, { env })).stdout;

/** Starts a server, and waits until its log matches. */
async function startServer(program: string, args: string[], ready: RegExp) {
  const child = spawn(program, args, { env, stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(child, 'exit');
  let log = '';
  const [match] = await new Promise<RegExpExecArray>((resolve, reject) => {
    child.stderr.on('data', (data) => ready.test((log += data)) && resolve(ready.exec(log)!));
    exited.then(() => reject(new Error(`${program} ended before it was ready:\n${log}`)), reject);
  });
  return { match, stop: () => (child.kill(), exited) };
}

/** A database with no port: its socket lies in a folder that only this user can enter. */
async function startDatabase(folder: string) {
  const socket = path.join(folder, 'mariadb.sock');
  const common = ['--no-defaults', `--datadir=${folder}/data`, `--user=${userInfo().username}`];
  await run('mariadb-install-db', ...common, '--auth-root-authentication-method=normal');
  const flags = [...common, `--socket=${socket}`, '--skip-networking'];
  return { socket, ...(await startServer('mariadbd', flags, /ready for connections/)) };
}

function configOf(constants: Record<string, string | boolean>): string {
  const lines = Object.entries(constants).map(([name, value]) => `define('${name}', ${JSON.stringify(value)});`);
  return `<?php\n${lines.join('\n')}\n$table_prefix = 'wp_';\nrequire_once ABSPATH . 'wp-settings.php';\n`;
}

/** A fresh WordPress on loopback. Its users are `admin` and the author `writer`. */
export async function startWordPress() {
  if (!existsSync(SOURCE)) throw new Error(`There is no WordPress in ${SOURCE}. Run: apt-get install ${PACKAGES}`);
  const folder = await mkdtemp(path.join(tmpdir(), 'wordpress-'));
  const site = path.join(folder, 'site');
  const log = path.join(folder, 'debug.log');
  const password = randomUUID();
  const servers: { stop(): Promise<unknown> }[] = [];

  /** Runs PHP inside WordPress, and gives what it printed. `$argv[1]` is `value`. */
  const php = (code: string, value = '', prelude = '') =>
    run(
      'php',
      '-r',
      `$_SERVER['HTTP_HOST'] = 'example.com'; ${prelude} require '${site}/wp-load.php'; ${code}`,
      '--',
      value,
    );

  async function stop(): Promise<void> {
    await Promise.all(servers.map((server) => server.stop()));
    await rm(folder, { recursive: true, force: true });
  }

  try {
    // Debian's tree is full of links, and its .htaccess points into /etc.
    await mkdir(site);
    await run('sh', '-c', 'cp -rL "$0"/*.php "$0"/wp-admin "$0"/wp-includes "$0"/wp-content "$1"', SOURCE, site);
    await cp(new URL('offline.php', import.meta.url), path.join(site, 'wp-content/mu-plugins/offline.php'));
    const database = await startDatabase(folder);
    servers.push(database);
    const web = await startServer('php', ['-S', '127.0.0.1:0', '-t', site], /http:\/\/127\.0\.0\.1:\d+/);
    servers.push(web);
    const url = web.match;

    const constants = {
      ...{ DB_HOST: `localhost:${database.socket}`, DB_NAME: 'test', DB_USER: 'root', DB_PASSWORD: '' },
      ...{ DB_CHARSET: 'utf8mb4', WP_HOME: url, WP_SITEURL: url, FS_METHOD: 'direct' },
      ...{ WP_HTTP_BLOCK_EXTERNAL: true, DISABLE_WP_CRON: true, AUTOMATIC_UPDATER_DISABLED: true },
      ...{ WP_DEBUG: true, WP_DEBUG_DISPLAY: false, WP_DEBUG_LOG: log },
    };
    const configure = (more = {}) => writeFile(path.join(site, 'wp-config.php'), configOf({ ...constants, ...more }));
    await configure();
    await php(
      `require ABSPATH . 'wp-admin/includes/upgrade.php';
      wp_install('Test site', 'admin', 'admin@example.com', false, '', $argv[1]);
      wp_insert_user(['user_login' => 'writer', 'user_pass' => $argv[1], 'role' => 'author']);`,
      password,
      `define('WP_INSTALLING', true);`,
    );

    /** Turns the site into the first of a multisite network, for `php` alone. */
    async function makeNetwork(): Promise<void> {
      await php(`require ABSPATH . 'wp-admin/includes/upgrade.php';
        foreach ($wpdb->tables('ms_global') as $table => $name) $wpdb->$table = $name;
        install_network();
        populate_network(1, 'example.com', 'admin@example.com', 'Test network');`);
      await configure({ MULTISITE: true, DOMAIN_CURRENT_SITE: 'example.com', PATH_CURRENT_SITE: '/' });
    }

    return { url, password, php, makeNetwork, stop, readLog: () => readFile(log, 'utf8').catch(() => '') };
  } catch (error) {
    await stop();
    throw error;
  }
}
