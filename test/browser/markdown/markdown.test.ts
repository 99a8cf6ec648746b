import { expect, waitUntil } from '@open-wc/testing';
import { markdown, styles } from '../../../src/elements/markdown/index.js';
import type { MarkdownOptions } from '../../../src/elements/markdown/options.js';
import type { RenderContext } from '../../../src/elements/shared/render-context.js';
import { stage, type Stage } from './stage.js';

async function shown(
  text: string,
  options: Partial<MarkdownOptions> = {},
  settings?: Partial<RenderContext>,
): Promise<Stage> {
  const page = await stage(styles, settings);
  await page.show(() => markdown(text, { view: page.view, ...options }));
  return page;
}

describe('Markdown', () => {
  it('draws GFM, and axe finds nothing', async () => {
    const page = await shown(
      '#### One\n\n**b** *i* ~~s~~ `c` [l](https://example.com)\n\n###### Two\n\n#\n\n> q\n\n3. x\n4. y\n\n- [x] done\n- [ ] open\n\n' +
        `| | b |\n|-|-:|\n| ${'wide'.repeat(99)} | 2 |\n\n\`\`\`js\n${'long '.repeat(99)}\n\`\`\`\n\n---`,
    );
    expect(page.texts('strong, em, del, p code, a, blockquote')).to.eql(['b', 'i', 's', 'c', 'l', 'q']);
    expect(page.texts('h2, h3')).to.eql(['One', 'Two']);
    expect(page.all('h2, h3').map(({ localName }) => localName)).to.eql(['h2', 'h3']);
    expect(page.texts('ol[start="3"] li')).to.eql(['x', 'y']);
    expect(page.texts('li:has(:checked)')).to.eql(['done']);
    expect(page.texts('.right')).to.eql(['b', '2']);
    expect(page.all('.scroller').map((box) => box.scrollWidth > box.clientWidth && box.tabIndex)).to.eql([0, 0]);
    expect(page.root.scrollWidth).to.equal(page.root.clientWidth);
    await expect(page.root).to.be.accessible();
  });

  it('shows a definition that no link uses, and hides the others', async () => {
    const page = await shown(
      'See **[it][a]**.\n\n[a]: https://a.example\n[2]: https://b.example/x "B"\n[//]: # (note)',
    );
    expect(page.texts('p')).to.eql(['See it.', '[2]: https://b.example/x "B"']);
    expect(page.texts('a')).to.eql(['it', 'https://b.example/x']);
  });

  it('keeps the bracket after an item’s number', async () => {
    const page = await shown('1) a\n2) b\n\nThen\n\n1. c');
    expect(page.all('li').map((item) => getComputedStyle(item).listStyleType)).to.eql(['"1) "', '"2) "', 'decimal']);
  });

  it('folds what has streamed once a lone tag closes it as reasoning', async () => {
    const page = await stage(styles);
    for (const text of ['Hm, so', 'Hm, so\n</think>\nYes'])
      await page.show(() => markdown(text, { view: page.view, streaming: true, reasoningLabel: 'Reasoning' }));
    expect([page.texts('details p'), page.texts('div > p')]).to.eql([['Hm, so'], ['Yes']]);
  });

  it('shows HTML as text, and decodes entities once and never in code', async () => {
    const page = await shown('<script>alert(1)</script>\n\n<img src=x> <!-- c --> &lt;b&gt; &#38;amp; `&amp;`');
    expect(page.texts('p')).to.eql(['<script>alert(1)</script>', '<img src=x> <!-- c --> <b> &amp; &amp;']);
    expect(page.all('script, img, b')).to.eql([]);
  });

  it('links only to http, https and mailto, in a new tab', async () => {
    const refused = [
      'javascript:alert(1)',
      'JaVa&#x53;cript:x',
      '<java\tscript:x>',
      'data:text/html,x',
      'file:///x',
      '',
    ];
    const page = await shown(
      `${refused.map((address) => `[no](${address})`).join(' ')} <sms:12> [yes](https://a.example/?a&amp;b) me@b.example`,
    );
    const links = page.all('a') as HTMLAnchorElement[];
    expect(links.map(({ href }) => href)).to.eql(['https://a.example/?a&b', 'mailto:me@b.example']);
    expect(links.every(({ target, rel }) => target === '_blank' && rel === 'noopener noreferrer')).to.be.true;
  });

  it('links to a telephone number, and shows the address of a link that it refuses', async () => {
    const page = await shown('[call us](tel:+15555550100) or [the report](sandbox:/data/q3.csv)');
    expect(page.texts('a[href="tel:+15555550100"]:not([target])')).to.eql(['call us']);
    expect(page.texts('p')).to.eql(['call us or the report (sandbox:/data/q3.csv)']);
  });

  it('draws line breaks, list numbers, footnotes and formulas as they were written', async () => {
    const page = await shown(
      'Flat 4\n12 Mill Lane <br>[^1]\n\n|a|\n|-|\n|Mail<br>Calendar|\n\n2. x\n5. y\n\n\\[\n1 \\\\\n- 2\n\\]\n[^1]: Upstairs',
    );
    expect(page.all('p:first-child:not(li *), td, .formula, p.dim').map((node) => node.innerText)).to.eql([
      'Flat 4\n12 Mill Lane <br>[1]',
      'Mail\nCalendar',
      '\\[\n1 \\\\\n- 2\n\\]',
      '[1] Upstairs',
    ]);
    expect(page.all('li').map((item) => (item as HTMLLIElement).value)).to.eql([2, 5]);
  });

  it('folds reasoning, and draws nothing for reasoning that is empty', async () => {
    const page = await shown('<think>\n\n</think>\n<think>Hm</think>Yes', { reasoningLabel: 'Reasoning' });
    expect(page.root.innerText.split(/\n+/)).to.eql(['Reasoning', 'Yes']);
    expect(page.texts('details p')).to.eql(['Hm']);
  });

  it('finds a link defined far below it', async () => {
    const page = await shown(`[docs][1]\n\n${'Filler.\n\n'.repeat(400)}[1]: https://example.com/docs`);
    expect(page.texts('a[href="https://example.com/docs"]')).to.eql(['docs']);
  });

  it('loads images only from allowed origins', async () => {
    const other = `${location.protocol}//localhost:${location.port}`;
    const text = `![own](/a.png) ![other](${other}/b.png?secret) ![data](data:image/png;base64,AA)`;
    const strict = await shown(text);
    expect(strict.all('img').map((image) => image.getAttribute('alt'))).to.eql(['own']);
    expect(strict.texts('p')[0]).to.contain(`Image not loaded: other (${other}/b.png?secret)`);
    expect((await shown(text, {}, { imageOrigins: [other, 'null'] })).all('img')).to.have.length(2);
  });

  it('copies all of a sliced code block, also without the Clipboard API', async () => {
    const code = Array.from({ length: 500 }, (_, line) => `line ${line}`).join('\n');
    const page = await shown(`\`\`\`\n${code}\n\`\`\``);
    let copied: string | undefined;
    Object.defineProperty(navigator, 'clipboard', { value: undefined, configurable: true });
    document.execCommand = () => !!(copied = (page.all('textarea')[0] as HTMLTextAreaElement).value);
    try {
      page.all('button')[0]!.click();
      await waitUntil(() => page.texts('button')[0] === 'Copied');
    } finally {
      Reflect.deleteProperty(navigator, 'clipboard');
      Reflect.deleteProperty(document, 'execCommand');
    }
    expect(copied).to.equal(code);
    expect(page.all('textarea')).to.eql([]);
    expect(page.all('pre')[0]!.innerText).to.equal(code);
  });

  it('draws no more cells than the text pays for, and markup of any depth', async () => {
    const wide = await shown(`${'|a'.repeat(500)}\n${'|-'.repeat(500)}\n${'b\n'.repeat(50)}`);
    expect(wide.all('td')).to.have.length(50 * 21);
    const deep = await shown(`${'> - '.repeat(400)}x\n\n${'*a '.repeat(300)}y${' a*'.repeat(300)}`);
    expect(deep.all('blockquote, li')).to.have.length(32);
    expect(deep.all('em')).to.have.length(16);
  });

  it('keeps a very long table one accessible table whose columns line up', async () => {
    const page = await shown(`| a | b |\n|-|-|\n${'| one | two |\n'.repeat(400)}| ${'longer '.repeat(30)} | two |`);
    expect(page.all('table.sliced tr')).to.have.length(402);
    expect(new Set(page.all('tr > :last-child').map((cell) => cell.getBoundingClientRect().left)).size).to.equal(1);
    await expect(page.root).to.be.accessible({ ignoredRules: ['color-contrast'] });
  });
});

describe('Markdown on a card', () => {
  const onCard = true;

  it('shows where each link leads', async () => {
    const cases = {
      '[https://bank.example](https://evil.example/x)': 'https://bank.example (evil.example)',
      '<https://bank.example@evil.example>': 'https://bank.example@evil.example (evil.example)',
      '<https://bаnk.example>': 'https://bаnk.example (xn--bnk-6cd.example)',
      '[Write](mailto:a@b.example)': 'Write (a@b.example)',
      'https://bank.example/pay': 'https://bank.example/pay',
    };
    expect((await shown(Object.keys(cases).join('\n\n'), { onCard })).texts('p')).to.eql(Object.values(cases));
  });

  it('keeps line breaks, marks invisible characters, and adds no heading', async () => {
    const page = await shown('# Title\na\u202eb\nc&#x200b; `d\u2066`', { onCard });
    expect(page.all('br')).to.have.length(1);
    expect(page.texts('mark')).to.eql(['U+202E', 'U+200B', 'U+2066']);
    expect(page.all('h1, h2, h3')).to.eql([]);
  });

  it('inserts bindings as text, whatever their names, and never in code or addresses', async () => {
    const scope = { _a_: '**x**', 'b*c': '[y](https://evil.example)', id_: 7, to: { name: '<i>{id_}' } };
    const page = await shown(
      '{_a_} *{b*c}* _see {id_} here_ { to.name } {{id_} {**none**}\n\n`{id_}` [{id_}](https://a.example/{id_})',
      { onCard, scope },
    );
    expect(page.texts('p')).to.eql([
      '**x** [y](https://evil.example) see 7 here <i>{id_} {id_} {none}',
      '{id_} 7 (a.example)',
    ]);
    expect(page.texts('em')).to.eql(['[y](https://evil.example)', 'see 7 here']);
    expect(page.all('a').map((link) => link.getAttribute('href'))).to.eql(['https://a.example/%7Bid_%7D']);
  });

  it('follows a changed value', async () => {
    const page = await stage(styles);
    for (const amount of [120, '120', 80, 2512292042121000001n]) {
      await page.show(() => markdown('Pay **{amount}**', { view: page.view, onCard, scope: { amount } }));
      expect(page.texts('strong')).to.eql([String(amount)]);
    }
  });
});
