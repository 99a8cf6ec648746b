import assert from 'node:assert/strict';
import { it } from 'node:test';
import { modelSettings } from '../../../demo/server/model-settings.js';

it("takes the demo's model from one set of variables, and never mixes two", () => {
  const shared = { MODEL_URL: 'http://127.0.0.1:1', MODEL: 'shared', MODEL_KEY: 'key' };
  const own = { DEMO_MODEL_URL: 'http://127.0.0.1:2', DEMO_MODEL: 'own' };
  assert.deepEqual(modelSettings(shared), { url: shared.MODEL_URL, name: 'shared', key: 'key' });
  assert.deepEqual(modelSettings({ ...shared, ...own }), { url: own.DEMO_MODEL_URL, name: 'own', key: undefined });
  assert.equal(modelSettings({ MODEL: 'of something else' }), undefined);
  assert.throws(() => modelSettings({ MODEL_URL: shared.MODEL_URL }), /set both MODEL_URL and MODEL/);
});
