import { existsSync, readFileSync } from 'node:fs';
import type { TestContext } from 'node:test';
import { scripted, streamOf } from './network.js';

const FOLDER = new URL('../../../fixtures/dialects/', import.meta.url);

/** An AG-UI client whose first requests get the responses that a real server gave in this scenario. */
export function recorded(test: TestContext, scenario: string, { options = {}, change = (body: string) => body } = {}) {
  const { client, network } = scripted(test, 'ag-ui', options);
  const fileOf = (step: number): URL => new URL(`${scenario}-${step}.sse`, FOLDER);
  for (let step = 1; step === 1 || existsSync(fileOf(step)); step++) {
    network.next(streamOf([change(readFileSync(fileOf(step), 'utf8'))]));
  }
  return { client, network };
}
