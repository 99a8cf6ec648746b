import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { sourceFiles } from '../../../scripts/strings.js';

const DECLARATION = /^(?:export )?(?:declare )?(?:abstract )?(?:class|interface|type|enum) (\w+)/gm;

test('no type name is declared three times', () => {
  const places = new Map();
  for (const file of sourceFiles()) {
    for (const [, name] of readFileSync(file, 'utf8').matchAll(DECLARATION)) {
      places.set(name, [...(places.get(name) ?? []), file]);
    }
  }
  assert.ok(places.has('Transport'));
  assert.deepEqual(
    [...places].filter(([, files]) => files.length > 2),
    [],
  );
});
