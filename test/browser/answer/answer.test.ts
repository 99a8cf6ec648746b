import { expect } from '@open-wc/testing';
import { idle, mountChat } from '../support/chat.js';
import { allById, byId, click, deepAll, record, settled, textOf, until } from '../support/widget.js';

const MARCH = { label: 'March', id: 3 };
const ROW = { id: 'row', label: 'Invoice 0312', target: { row: 3 } };
const ANSWER = {
  context: MARCH,
  sections: [
    { kind: 'observation', text: 'It rose by <b>€41</b>.', cites: ['row'] },
    { kind: 'interpretation', text: 'Usage grew.', cites: ['use'] },
    { kind: 'hypothesis', text: 'A job may have looped.', cites: null },
    { kind: 'missing', text: 'There is no daily log.' },
  ],
  evidence: [
    ROW,
    { id: 'use', label: 'Usage', value: { bytes: 9007199254740993n }, revision: 4, coverage: 'summary', target: null },
  ],
};

async function answered(answer = ANSWER, pageContext = { ...MARCH }) {
  const mounted = await mountChat({ send: () => [{ type: 'answer', answer }] });
  const { chat } = mounted;
  chat.pageContext = pageContext;
  await chat.send('Why?');
  await idle(chat);
  await until(() => byId(chat, 'answer') ?? byId(chat, 'error'));
  return mounted;
}

describe('a cited answer', () => {
  it('shows each kind under its heading, as text, and states summary coverage', async () => {
    const { chat } = await answered();
    expect(deepAll(chat, '.finding h3').map(textOf)).to.eql(['Observation', 'Interpretation', 'Hypothesis', 'Missing']);
    expect(textOf(byId(chat, 'answer')))
      .to.contain('It rose by <b>€41</b>.')
      .and.contain('Only a summary was available: Usage')
      .and.not.contain('earlier');
    await expect(chat).to.be.accessible();
  });

  it('warns under a statement that its citations do not support', async () => {
    const sections = [
      { kind: 'observation', text: 'It is €183.', cites: ['total'] },
      { kind: 'observation', text: 'It rose by €41 to €183.', cites: ['total'] },
      { kind: 'interpretation', text: 'Usage grew.' },
    ];
    const { chat } = await answered({ ...ANSWER, sections, evidence: [{ id: 'total', label: 'Total', value: 183 }] });
    expect(allById(chat, 'answer-doubt').map(textOf)).to.eql([
      'Not in the evidence that this cites: 41',
      'This cites no evidence.',
    ]);
    await expect(chat).to.be.accessible();
  });

  it('is told to the host and to screen readers', async () => {
    const { chat, heard } = await answered();
    const { text } = await until(() => heard['assistant-message'].find(({ role }) => role === 'assistant'));
    expect(text).to.equal(ANSWER.sections.map(({ text }) => text).join('\n'));
    expect(chat.messages).to.eql(heard['assistant-message']);
    expect(deepAll(chat, '[aria-live="polite"]')[0].textContent).to.contain('Usage grew.');
  });

  it('navigates from a chip with a target, and shows the value of one without', async () => {
    const { chat } = await answered();
    const heard = record(chat, 'assistant-navigate')['assistant-navigate'];
    await click(chat, 'evidence-row');
    await click(chat, 'evidence-use');
    expect(heard).to.eql([{ evidence: ROW, context: MARCH }]);
    expect(textOf(byId(chat, 'answer'))).to.match(/9,?007,?199,?254,?740,?993 Revision 4/);
    await click(chat, 'evidence-use');
    expect(textOf(byId(chat, 'answer'))).not.to.contain('Revision');
  });

  it('keeps the selection as it was sent, and names it once the host has moved on', async () => {
    const selection = { ...MARCH };
    const { chat } = await answered(ANSWER, selection);
    selection.label = 'April';
    chat.requestUpdate();
    await settled(chat);
    expect(textOf(byId(chat, 'context')))
      .to.contain('About: March')
      .and.not.contain('April');
    expect(textOf(byId(chat, 'answer'))).to.contain('about an earlier selection: March');
  });

  for (const [fault, change, code] of [
    ['a citation that does not resolve', { evidence: [ROW] }, 'answerUnresolved'],
    ['another context', { context: { ...MARCH, id: 4 } }, 'answerOtherContext'],
    ['no context', { context: undefined }, 'answerOtherContext'],
    ['two pieces of evidence with one id', { evidence: [...ANSWER.evidence, ROW] }, 'answerEvidenceTwice'],
    ['an unknown kind', { sections: [{ kind: 'fact', text: 'Usage grew.' }] }, 'fieldType'],
    ['no sections', { sections: [] }, 'fieldMissing'],
    ['too many sections', { sections: Array(1001).fill(ANSWER.sections[1]) }, 'answerTooLong'],
  ]) {
    it(`shows an error and no claim for ${fault}`, async () => {
      const { chat, heard } = await answered({ ...ANSWER, ...change });
      await until(() => heard['assistant-error'].length);
      expect(heard['assistant-error'].map((error) => error.code)).to.eql([code]);
      expect(allById(chat, 'error')).to.have.length(1);
      expect(chat.shadowRoot.textContent).not.to.contain('Usage grew');
      expect(heard['assistant-message'].map(({ role }) => role)).to.eql(['user']);
      expect(chat.messages).to.have.length(1);
    });
  }
});

describe('the provider list', () => {
  it("shows a transport's providers, and says when there is no list", async () => {
    const { chat, transport } = await mountChat({}, 'show-providers');
    await until(() => textOf(chat).includes('could not be loaded'));
    chat.transport = {
      ...transport,
      providers: [
        { name: 'Big', available: false },
        { name: 'Small', available: true },
      ],
    };
    const list = await until(() => byId(chat, 'providers'));
    expect(textOf(list)).to.equal('Answers come from: Small Big Not configured Small Available');
  });
});
