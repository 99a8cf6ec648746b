import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { answers, sentences } from './documents.js';
import { html } from './html.js';
import { oracle } from './oracle.js';

function reads(cases: Record<string, string>, wrap = (content: string): string => content): void {
  for (const [text, expected] of Object.entries(cases)) {
    it(JSON.stringify(text), () => assert.equal(html(text), wrap(expected)));
  }
}

const paragraph = (content: string): string => `<p>${content}</p>`;

describe('Markdown reads as marked reads it', () => {
  for (const [name, texts] of Object.entries({ answers, sentences })) {
    it(`in generated ${name}`, () => {
      fc.assert(
        fc.property(texts, (text) => assert.equal(html(text), oracle(text))),
        { seed: 2, numRuns: 200 },
      );
    });
  }

  for (const text of [
    '## Total ##\n#5 is open\n####### seven',
    'Due in\n2024. Pay then.\n1. Now',
    '1. One\n- apart\n+ again\n\n7) Seven',
    '1. Run:\n   ```sh\n   npm ci\n\n     deeper\n   ```\n2. Done',
    '-     code\n-\n  late\n- - -\n* * *',
    '    a\n\n      \n    b\n\n\nafter',
    '> one\nlazy\n---\n> ```\n> open\nout',
    '````md\n```js\n```\n````\n~~~\nunclosed',
    '**Plan**\n| a | b |\n|:--|--:|\n| 1 |\n> after',
    '| a | b |\n|---|\n| 1 | 2 |',
    '- | a |\n  |---|\n  | 1 |\n- [X] done\n- [y] no task',
    'one  \ntwo\\\nthree \n   four',
    '***a** b* **B**old __two words__ a * b **a**/**b** **10**-**20** **-** *(a)*.',
    "[a](<b c> 't') [d](/e(f)) [g]() [h] (i) [![j](/k.png)](/l)",
    '[Two  Words][] [x][two words]\n\n[TWO words]:\n  /there\n  "Title"\n[two words]: /later',
    '(https://a.example/b), **www.a.example/c?d=e**! <me@a.example> 1@2',
  ]) {
    it(`in ${JSON.stringify(text)}`, () => assert.equal(html(text), oracle(text)));
  }
});

describe('links', () => {
  reads(
    {
      '[a [b](/c)](/d)': '[a <a /c>b</a>](/d)',
      '![a  \n*b*](/c)': '<img /c>a b</img>',
      '*[a*](/b)': '*<a /b>a*</a>',
      '[https://a.example](/b)': '<a /b>https://a.example</a>',
      '[see https://a.example/b[]=1]': '[see <a https://a.example/b[]=1>https://a.example/b[]=1</a>]',
      '&lt;https://a.example&gt;': '<<a https://a.example>https://a.example</a>>',
      '_me@a.example_': '<em><a mailto:me@a.example>me@a.example</a></em>',
    },
    paragraph,
  );
});

describe('character references', () => {
  reads(
    {
      '&lt;&#65;&#x1F600;&amp;amp;&euro;&yuml;&szlig;&comma;&rarr;': '<A😀&amp;€ÿß,→',
      '&nope; &valueOf; R&D &#0;&#xD800;&#9999999;': '&nope; &valueOf; R&D ���',
      '&ast;a&ast; \\&lt;': '*a* &lt;',
    },
    paragraph,
  );
});

describe('where GFM would surprise a reader', () => {
  reads(
    {
      '[Note]: unpaid': '[Note]: unpaid',
      '[Order]: #12\n[a]: ./b\n[//]: # (hidden)\n[a]': '[Order]: #12<br><a ./b>a</a>',
      '{"a":"https://a.example","b":1}': '{"a":"<a https://a.example>https://a.example</a>","b":1}',
      '3~5 or 7~9 days, ~~not~~ ten': '3~5 or 7~9 days, <del>not</del> ten',
      '**注意：**请确认': '<strong>注意：</strong>请确认',
      '见https://a.example。好': '见<a https://a.example>https://a.example</a>。好',
    },
    paragraph,
  );
});
