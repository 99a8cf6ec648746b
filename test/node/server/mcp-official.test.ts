import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { it } from 'node:test';
import { assistantOn, calling, official } from './support/mcp.js';

it("the MCP project's filesystem server writes only once it is confirmed", async (t) => {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'mcp-')));
  t.after(() => rmSync(folder, { recursive: true }));
  const file = path.join(folder, 'note.txt');
  const client = (await assistantOn(t, official('filesystem', folder), { trustAnnotations: true })).chat();
  const read = async () => (await client.send(calling('read_text_file', { path: file }))).ends[0];

  assert.equal((await read()).status, 'failed');
  const asked = await client.send(calling('write_file', { path: file, content: 'Hello' }));
  assert.deepEqual([asked.calls[0].title, asked.calls[0].risk, existsSync(file)], ['Write File', 'high', false]);
  await client.decide(asked.verdict([{ config: { path: file, content: 'Hi' } }]));
  assert.deepEqual([readFileSync(file, 'utf8'), (await read()).text], ['Hi', 'Hi']);
});

it('its "everything" server', async (t) => {
  const { chat } = await assistantOn(t, official('everything'));
  const confirmed = async (client, ...call) => client.decide((await client.send(calling(...call))).verdict([true]));

  await t.test('shows an image to the person, and names it to the model', async () => {
    const { events, ends, text } = await confirmed(chat(), 'get-tiny-image');
    assert.equal(events.find(({ type }) => type === 'file').mediaType, 'image/png');
    assert.match(ends[0].text, /^Here's the image you requested:\nThe image above/);
    assert.match(text, /got a file: image\/png/);
  });

  await t.test('reports progress', async () => {
    const { outcomes } = await confirmed(chat(), 'trigger-long-running-operation', { duration: 0.2, steps: 4 });
    assert.ok(outcomes.some(({ progress }) => progress > 0 && progress < 1));
  });

  await t.test('gives people their own forms, one after the other', async () => {
    const [ann, bob] = [chat('Ann'), chat('Bob')];
    const start = (client) => confirmed(client, 'trigger-elicitation-request');
    const answer = async (client, asked, name) =>
      (await client.decide(asked.verdict([{ payload: { ...asked.calls[0].payload, name } }]))).ends[0].text;

    const asked = await start(ann);
    const [{ status, text }] = (await start(bob)).ends;
    assert.deepEqual([status, /Nobody was asked/.test(text)], ['failed', true]);
    assert.match(await answer(ann, asked, 'Ann'), /Name: Ann/);
    assert.match(await answer(bob, await start(bob), 'Bob'), /Name: Bob/);
  });
});
