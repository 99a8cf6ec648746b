import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebdriverLauncher } from '@web/test-runner-webdriver';
import { findProgram } from '../../scripts/chromium.js';
import { freePort } from '../support/free-port.js';

const hostname = '127.0.0.1';

/** Starts the driver, which lives as long as this process, and gives its port once it answers. */
async function startDriver() {
  const program = findProgram('WebKitWebDriver');
  if (!program) throw new Error('WebKitWebDriver is not on PATH. On Debian, install webkit2gtk-driver.');
  const port = await freePort();
  const driver = spawn(program, [`--host=${hostname}`, `--port=${port}`], { stdio: 'ignore' });
  process.on('exit', () => driver.kill());
  while (driver.exitCode === null && driver.signalCode === null) {
    if (await fetch(`http://${hostname}:${port}/status`).catch(() => false)) return port;
    await sleep(100);
  }
  throw new Error('WebKitWebDriver ended before it answered.');
}

class WebKitLauncher extends WebdriverLauncher {
  async initialize(config) {
    await super.initialize(config);
    this.name = 'WebKit';
  }

  /** A local session never expires, and a heartbeat would be sent in the middle of other commands. */
  setupHeartbeat() {}

  /** WebdriverIO holds down all the keys of one call together, which would type "//" as "/". */
  async sendKeys(sessionId, keys) {
    for (const key of keys) await super.sendKeys(sessionId, [key]);
  }
}

/** Runs the tests in WebKitGTK's MiniBrowser, which needs a display. */
export async function webkitLauncher() {
  // The runner buffers the console, and exits on a driver's error without printing it.
  process.on('uncaughtExceptionMonitor', (error) => process.stderr.write(`The WebKit run broke off: ${error.stack}\n`));
  const capabilities = { browserName: 'MiniBrowser', 'wdio:enforceWebDriverClassic': true };
  return new WebKitLauncher({ hostname, port: await startDriver(), capabilities });
}
