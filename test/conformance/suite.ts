import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import type { Description } from './descriptions.js';
import { readResults, writeResults, type Results } from './results.js';
import { SCENARIOS } from './scenarios/index.js';
import { installedVersions, startServer, type Target } from './servers.js';
import type { Stage } from './stage.js';
import { Visitor } from './visitor.js';

const HOW_TO_UPDATE = 'If the change is right, run the suite with --update and commit the results.';

export interface SuiteOptions {
  /** The scenarios to run. By default it runs all. */
  only?: string[];
  /** Writes what is observed to the results file, instead of comparing the two. */
  update?: boolean;
  /** Puts another server between the chat and the backend. The pair has its own results, as `<backend>.<name>`. */
  front?: { name: string; start(backend: Target, pageOrigin: string): Promise<Target> };
}

/** Declares the tests of one backend. */
export function describeBackend(description: Description, stage: Stage, options: SuiteOptions = {}): void {
  const { only = Object.keys(SCENARIOS), update, front } = options;
  const name = front ? `${description.name}.${front.name}` : description.name;
  const committed = readResults(name);
  const observed: Results['scenarios'] = {};

  describe(name, { concurrency: 1 }, () => {
    let backend: Target;
    let target: Target;
    let visitor: Visitor;
    before(async () => {
      backend = await startServer(description, stage.site.url);
      target = (await front?.start(backend, stage.site.url)) ?? backend;
      visitor = await Visitor.arrive(stage, target);
    });
    after(async () => {
      await visitor?.page.close();
      if (target !== backend) await target?.stop();
      await backend?.stop();
    });

    for (const scenario of only) {
      it(scenario, async () => {
        const printed = target.output().length;
        try {
          observed[scenario] = (await visitor.play(SCENARIOS[scenario]!)) ?? {};
        } catch (cause) {
          const server = target.output().slice(printed).slice(-3000);
          throw new Error(`${name}, ${scenario}:\n${await visitor.describe()}\n${server}`, { cause });
        }
        if (update) return;
        const [now, then] = [observed[scenario], committed?.scenarios[scenario]];
        assert.deepEqual(now, then, `Observed ${JSON.stringify(now)}, not ${JSON.stringify(then)}. ${HOW_TO_UPDATE}`);
      });
    }

    it(update ? 'has its results written' : 'has the versions that its results name', () => {
      const versions = installedVersions(description);
      if (!update) return assert.deepEqual(versions, committed?.versions, `The versions differ. ${HOW_TO_UPDATE}`);
      const failed = only.filter((scenario) => !observed[scenario]);
      assert.deepEqual(failed, [], 'Results are written only when every scenario passes.');
      writeResults(name, { versions, scenarios: observed });
    });
  });
}
