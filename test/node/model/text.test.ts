import assert from 'node:assert/strict';
import { it } from 'node:test';
import { webAddress as commandAddress } from '../../../src/cli/web-address.js';
import { clipped } from '../../../src/model/clipped.js';
import { webAddress } from '../../../src/model/web-address.js';

it('clips a long text between two characters', () => {
  assert.equal(clipped('abc', 3), 'abc');
  assert.equal(clipped('abcd', 3), 'abc…');
  assert.equal(clipped('ab😀', 3), 'ab…');
  assert.equal(clipped('a😀b', 3), 'a😀…');
});

it('takes only a whole http or https address, in the library and in the command', () => {
  for (const read of [webAddress, commandAddress]) {
    assert.equal(read(' HTTPS://Example.com/a ')?.href, 'https://example.com/a');
    assert.equal(read('http://127.0.0.1:80')?.href, 'http://127.0.0.1/');
    for (const text of ['', '/a', '//example.com', 'localhost:80', 'http:example.com', 'http://', 'ftp://example.com'])
      assert.equal(read(text), undefined, text);
  }
});
