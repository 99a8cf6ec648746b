import assert from 'node:assert/strict';
import path from 'node:path';
import { describe, it } from 'node:test';
import { Validator } from '@cfworker/json-schema';
import { parse } from 'jsonc-parser';
import { jsonSchemas } from '../../../scripts/json-schemas.js';
import { starterConfig } from '../../../src/cli/commands/starter.js';
import { readConfig, readConfigPart } from '../../../src/cli/config/read.js';
import { ruleSchema } from '../../../src/cli/config/rule-schema.js';
import { StartError } from '../../../src/cli/start-error.js';
import { valueFormat } from '../../../src/model/card/format-schema.js';
import { PRESENTATION_KEYS } from '../../../src/model/request/request-schema.js';
import { readPage } from '../../support/docs.js';
import { folderWith, SECRET } from './support/command.js';

const model = { url: 'http://127.0.0.1:1/v1', name: 'scripted' };
const least = { model, auth: { secret: SECRET } };

const fileWith = (content, others = {}) => path.join(folderWith({ 'a.jsonc': content, ...others }), 'a.jsonc');
const read = (content, env = {}, others?) => readConfig(fileWith(content, others), env).config;

function mistakeIn(content, env?): string {
  try {
    read(content, env);
  } catch (error) {
    assert.ok(error instanceof StartError, error);
    return error.message.replace(/^.*a\.jsonc:?/, '');
  }
  assert.fail('It was accepted.');
}

describe('a config file', () => {
  it('is read as editors save it', () => {
    const text = `\uFEFF// Ours\r\n{ /* first */ "model": ${JSON.stringify(model)},\r\n\t"auth": "anonymous", }\r\n`;
    assert.deepEqual(read(text).model, model);
  });

  it('has its paths from its own folder, and leaves an address alone', () => {
    const file = fileWith(least);
    assert.equal(readConfig(file, {}).config.database, path.join(path.dirname(file), 'data'));
    assert.equal(read({ ...least, database: 'postgresql://db/x' }).database, 'postgresql://db/x');
  });

  it('keeps every digit of a limit', () => {
    const text = JSON.stringify({ ...least, tools: { pay: { approval: { by: 'x', when: { maximum: 1 } } } } });
    const { when } = read(text.replace('"maximum":1', '"maximum":9007199254740993')).tools.pay.approval;
    assert.equal(String(when.maximum), '9007199254740993');
  });

  it('takes every field of a catalog entry in a rule', () => {
    const { permission, remember, approval, ...fields } = ruleSchema.shape;
    assert.deepEqual(Object.keys(fields).sort(), PRESENTATION_KEYS.toSorted());
    assert.deepEqual(Object.keys(fields.formats.unwrap().valueType.shape), Object.keys(valueFormat));
  });

  const pasted = {
    'Claude Desktop': { command: 'npx', args: ['-y', 'server'], env: { PORT: 3 } },
    'Claude Code': { type: 'http', url: 'https://a.example/mcp', headers: { Authorization: 'Bearer ${KEY:-none}' } },
    'VS Code': { type: 'stdio', command: 'node', env: { A: '${env:KEY:-}' }, gallery: true, version: '1' },
    Cline: { type: 'streamableHttp', url: 'https://a.example/mcp', disabled: false, autoApprove: [], timeout: 60 },
    Windsurf: { serverUrl: 'https://a.example/mcp', disabledTools: [] },
    'Gemini CLI': { httpUrl: 'https://a.example/mcp', trust: false, includeTools: ['find'] },
  };
  for (const [host, entry] of Object.entries(pasted)) {
    it(`takes an entry in the form of ${host}`, () => {
      const { pasted: server } = read({ ...least, mcpServers: { pasted: entry } }).mcpServers;
      assert.deepEqual(Object.keys(server).sort(), Object.keys(entry).sort());
    });
  }

  it('passes over a disabled server, and its variables', () => {
    assert.deepEqual(read({ ...least, mcpServers: { off: { disabled: true, url: '${UNSET}' } } }).mcpServers, {});
  });
});

describe('a mistake', () => {
  it('is told with its line and column', () => {
    assert.equal(
      mistakeIn('{\r\n  "auth": "anonymous",\r\n  "modle": {}\r\n}'),
      '3:3: modle is unknown; did you mean "model"?',
    );
    assert.equal(mistakeIn('{\n  "auth": "anonymous"\n  "model": {}\n}'), '3:3: a comma is missing before this.');
  });

  const rule = (pay) => ({ ...least, tools: { pay } });
  const server = (shop) => ({ ...least, mcpServers: { shop } });
  const agent = { protocol: 'ai-sdk', endpoint: 'http://127.0.0.1:1' };
  const MISTAKES = [
    ['', /must stand in one pair of \{ \}/],
    ['{“auth”: 1}', /straight double quotes/],
    ['{"database": "C:\\data"}', /backslash in this text must be doubled/],
    ['{"tools": {"pay": {}, "pay": {}}}', /1:23: tools.pay is there twice/],
    [Buffer.from('\uFEFF{}', 'utf16le'), /must be saved as UTF-8/],
    [{ model }, /auth is missing: set it to \{"secret"/],
    [{ model, auth: 'anonymus' }, /auth must be .* or "anonymous"/],
    [{ model, auth: { secrte: SECRET } }, /auth.secrte is unknown; did you mean "secret"/],
    [{ model, auth: { secret: 'short' } }, /auth.secret must have at least 32/],
    [{ model, auth: { jwks: 'https://a.example', issuer: 'a' } }, /auth.audience is missing/],
    [{ model, auth: { jwks: 'http://a.example', issuer: 'a', audience: 'b' } }, /auth.jwks must start with https/],
    [{ model, auth: { jwks: 'keys', issuer: 'a', audience: 'b' } }, /auth.jwks must be a whole address/],
    [{ auth: 'anonymous' }, /model is missing: name a model, or an agent/],
    [{ ...least, agent }, /model has no use beside agent/],
    [{ auth: 'anonymous', agent: { ...agent, protocol: 'langraph' } }, /did you mean "langgraph"/],
    [{ auth: 'anonymous', agent: { ...agent, protocol: 'adk' } }, /agent.assistantId is missing/],
    [{ ...least, model: { ...model, url: 'localhost:11434' } }, /model.url must be a whole address/],
    [{ ...least, historyLimit: '20' }, /historyLimit must be a number, without quotes/],
    [{ ...least, allowedOrigins: 'https://a.example' }, /allowedOrigins must be a list/],
    [{ ...least, allowedOrigins: ['https://*.example'] }, /allowedOrigins.0 must be one exact origin/],
    [{ ...least, database: 'mysql://db/x' }, /database must be a folder, or/],
    [rule({ aproval: { by: 'x' } }), /tools.pay.aproval is unknown; did you mean "approval"/],
    [rule({ approval: { by: 3 } }), /approval.by must be text in double quotes, or a list/],
    [rule({ approval: {} }), /approval.by is missing/],
    [rule({ permission: 'alow' }), /did you mean "allow"/],
    [rule({ formats: { amount: { currency: 'EUR', scael: 2 } } }), /did you mean "scale"/],
    [{ ...rule({ approval: { by: 'x' } }), auth: 'anonymous' }, /tools.pay.approval needs users with roles/],
    [server({}), /mcpServers.shop needs either a url or a command/],
    [server({ type: 'sse', url: model.url }), /older SSE transport/],
    [server({ command: 'x', args: ['{user}'] }), /shop.args cannot hold \{user\}/],
    [server({ command: 'x', env: { A: '${input:key}' } }), /shop.env.A has a \$\{…\} that names no/],
    [server({ url: model.url, headers: { 'X User': 'a' } }), /is not a name that a header can have/],
    [
      { ...least, model: { ...model, key: '${KEY}' } },
      /model.key needs the variable KEY: set it in the environment\.$/,
    ],
  ];
  for (const [content, expected] of MISTAKES) it(String(expected), () => assert.match(mistakeIn(content), expected));

  it('never repeats a value', () => {
    const secret = 'hunter2-hunter2';
    for (const content of [
      { model, auth: secret },
      { model, auth: { secret } },
      { ...least, model: { ...model, url: `https://me:${secret}@a.example` } },
      { ...least, model: { ...model, key: `${secret}\n${secret}` } },
      { ...least, database: `postgre://me:${secret}@db` },
      server({ url: model.url, headers: { Authorization: `${secret}…` } }),
      server({ url: model.url, type: secret }),
      `{"auth": {"secret": ${secret}}}`,
    ]) {
      assert.doesNotMatch(mistakeIn(content), /hunter/);
    }
  });
});

describe('a variable', () => {
  const instructionsOf = (instructions, env, envFile = '') =>
    read({ ...least, envFile: 'vars', instructions }, env, { vars: envFile }).instructions;

  it('is text, whatever it holds', () => {
    assert.equal(instructionsOf('${A}/${env:B}', { A: '"$&\\ ${B}', B: 'b\r\n' }), '"$&\\ ${B}/b');
  });

  it('comes from the environment, then from envFile, then from its default', () => {
    assert.equal(instructionsOf('${A} ${B} ${C:-c} $${D}', { A: 'a', C: '' }, '\uFEFFB="b"\r\nA=no\r\n'), 'a b c ${D}');
  });

  it("is not a price in a rule's title", () => {
    const { pay } = read({ ...least, tools: { pay: { title: 'Pay ${amount} at ${SHOP}' } } }, { SHOP: 'ours' }).tools;
    assert.equal(pay.title, 'Pay ${amount} at ours');
  });

  it('is needed only by the command that uses it', () => {
    const settings = { ...least, model: { ...model, key: '${UNSET}' } };
    assert.deepEqual(readConfigPart(fileWith(settings), 'auth', {}), least.auth);
    assert.throws(() => readConfigPart(fileWith({ ...settings, databse: 'x' }), 'database', {}), /"database"\?/);
  });

  it("is taken out of other programs' messages", () => {
    const env = { KEY: 'sk-0123456789', URL: 'https://a.example/s/0123/mcp' };
    const file = readConfig(fileWith({ ...least, model: { url: '${URL}', name: 'x', key: '${KEY}' } }), env);
    assert.equal(file.conceal(`${env.URL} refused ${env.KEY}`), 'https://a.example/… refused ${KEY}');
  });
});

describe('the JSON Schema for editors', () => {
  const accepts = (value) => new Validator(jsonSchemas().config, '7').validate(value).valid;

  it("accepts init's file, and refuses a misspelt key", () => {
    assert.ok(accepts(parse(starterConfig('schema.json', '.env'))));
    assert.ok(!accepts({ ...least, tools: { pay: { aproval: { by: 'x' } } } }));
    assert.ok(!accepts({ model }));
  });

  it("accepts the manual's examples, as serve does", () => {
    const examples = ['../README.md', 'command.md', 'config.md'].flatMap((page) => [
      ...readPage(page).matchAll(/^```jsonc\n(.*?)^```/gms),
    ]);
    assert.ok(examples.length > 3);
    for (const [, text] of examples) {
      const example = parse(text);
      const whole = { auth: least.auth, ...(!example.agent && { model }), ...example };
      assert.ok(accepts(whole), text);
      read(whole, Object.fromEntries([...text.matchAll(/\$\{(\w+)\}/g)].map(([, name]) => [name, SECRET])));
    }
  });
});
