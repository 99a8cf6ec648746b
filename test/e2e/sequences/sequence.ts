// One person's visit: a run of steps in one or two tabs, with the rules checked after each.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { GATE, LIMIT } from '../support/bank.js';
import { pageWith } from '../support/site.js';
import { contradictions, unapprovedRuns, untoldGrants, wrongRuns } from './rules.js';

export const FAULTS = ['request lost', 'answer lost', 'answer cut', 'request repeated'];

/** Each action, with its weight and the button that it needs. Some need a call that awaits approval. */
export const ACTIONS = {
  send: { weight: 4 },
  reload: { weight: 2 },
  'second tab': { weight: 1 },
  edit: { weight: 3, button: 'edit-pay' },
  confirm: { weight: 10, button: 'confirm-tools' },
  decline: { weight: 3, button: 'cancel-tools' },
  retry: { weight: 12, button: 'Retry' },
  'check again': { weight: 12, button: 'Check again' },
  stop: { weight: 10, button: 'Stop' },
  remember: { weight: 10, button: 'remember-pay' },
  revoke: { weight: 4, button: 'revoke-pay' },
  approve: { weight: 6, awaits: true },
  'approver declines': { weight: 4, awaits: true },
  expiry: { weight: 4, awaits: true },
  withdraw: { weight: 4, button: 'withdraw-pay' },
  'withdraw against approval': { weight: 4, button: 'withdraw-pay', awaits: true },
};

const step = fc.record({
  /** Picks one of the actions that the tab offers. */
  pick: fc.nat(10_000),
  tab: fc.nat(1),
  amounts: fc.constantFrom([200], [200], [50], [200, 300], [50, 200], [9000], [9000], [9000, 200], [9000, 8000]),
  fault: fc.constantFrom(undefined, undefined, undefined, undefined, ...FAULTS),
  /** A handler that starts in this step is still running during the next. */
  slow: fc.constantFrom(false, false, true),
});

export const sequences = fc.noBias(
  fc.record({
    persist: fc.constantFrom('session', 'local'),
    steps: fc.array(step, { minLength: 6, maxLength: 12, size: 'max' }),
  }),
);

const ENDS_OF_WAITS = ['approve', 'approver declines', 'expiry', 'withdraw', 'withdraw against approval'];

/**
 * Few sequences get far by chance. This one first gives a grant, uses it beside a payment that needs approval and
 * revokes it. Then that payment's wait ends, in each way by turns.
 */
export function steered({ steps: [first, second, ...others], ...rest }, index) {
  const calm = (wanted, amounts = [200]) => ({ ...first, tab: 0, fault: undefined, slow: false, wanted, amounts });
  const opening = [calm('send'), calm('remember'), calm('confirm'), calm('send', [200, 9000])];
  const ending = [calm('confirm'), calm(ENDS_OF_WAITS[index % ENDS_OF_WAITS.length]), calm('send')];
  return { ...rest, steps: [...opening, { ...second, wanted: 'revoke' }, ...ending, ...others.slice(0, 2)] };
}

/** How long a tab may take to catch up with the ledger. It looks at it ever less often, up to ten seconds apart. */
const PATIENCE_MS = 20_000;

const look = (tab) => tab.evaluate('person.look()');

export class Visit {
  /** What was done, for the report of a failure. */
  log = [];
  #tabs = [];
  #confirmed = [];
  #approved = [];
  #release = () => {};

  constructor(bank, user) {
    this.bank = bank;
    this.user = user;
    this.account = bank.openAccount(user);
  }

  async play(page, { persist, steps }) {
    const chat = `<assistant-chat endpoint="/agent/${this.user}" persist="${persist}"></assistant-chat>`;
    await page.goto(this.bank.site.add(pageWith(chat)));
    this.#tabs = [page];
    try {
      for (const next of steps) await this.#take(next);
      this.#release();
      await this.#settle();
      await this.#check();
    } finally {
      this.#release();
      await this.#tabs[1]?.close();
    }
  }

  async #take({ pick, wanted, tab: index, amounts, fault, slow }) {
    const { account } = this;
    const tab = this.#tabs[index] ?? this.#tabs[0];
    const { buttons, busy } = await look(tab);
    const awaiting = (await this.bank.callsOf(this.user)).findLast(({ status }) => status === 'awaiting');
    const isOffered = (name) => {
      if (ACTIONS[name].awaits && !awaiting) return false;
      if (name === 'second tab') return this.#tabs.length === 1;
      if (busy) return name === 'stop' || name === 'reload';
      return !ACTIONS[name].button || buttons.includes(ACTIONS[name].button);
    };
    const offered = Object.keys(ACTIONS).filter(isOffered);
    const weighted = offered.flatMap((name) => Array(ACTIONS[name].weight).fill(name));
    const drawn = offered.includes(wanted) ? wanted : weighted[pick % weighted.length];
    const action = this.log.length ? drawn : 'send';
    const wasHolding = account.held > 0;
    if (slow && !wasHolding) account.hold = new Promise((resolve) => (this.#release = resolve));
    this.log.push({ action, tab: this.#tabs.indexOf(tab), fault, slow: slow && !wasHolding, amounts });

    const runsBefore = account.runs.length;
    account.fault = fault;
    await Promise.all([ACTIONS[action].awaits && this.#endWait(action, awaiting), this.#act(action, tab, amounts)]);
    await this.#settle();
    account.fault = undefined;
    if (action === 'revoke' && /will ask first again/.test(await tab.evaluate('person.read()')))
      account.mayBeGranted = false;
    if (action === 'check again' && !wasHolding) assert.equal(account.runs.length, runsBefore, 'A check ran a call');
    const goesOn = wasHolding && account.held > 0;
    if (wasHolding || !account.held) this.#release();
    if (goesOn) await this.#settle();
    const isUnasked = ({ payee, amount }) => amount >= GATE && !this.#confirmed.some((row) => row.payee === payee);
    this.log.at(-1).underGrant = account.runs.slice(runsBefore).some(isUnasked) || undefined;
    await this.#check();
  }

  /** What happens to a call that awaits approval, away from the person's tabs. */
  async #endWait(action, record) {
    if (action === 'expiry') return this.bank.expire(record);
    const approved = action !== 'approver declines';
    if (approved) this.#approved.push(record.args.payee);
    return this.bank.decide(record, approved);
  }

  async #act(action, tab, amounts) {
    const number = this.log.length;
    if (action === 'send') {
      const payments = amounts.map((amount, index) => `payee${number}${'ab'[index]} ${amount}`);
      await tab.evaluate((text) => globalThis.person.send(text), `Pay ${payments.join(' and ')}`);
    } else if (action === 'edit') {
      await tab.evaluate((amount) => globalThis.person.edit(amount), (number % 2 ? LIMIT : 400) + number);
    } else if (action === 'reload') await tab.reload();
    else if (action === 'second tab') {
      // A tab that a page opens starts with a copy of its session storage, as a duplicated tab does.
      const [opened] = await Promise.all([tab.waitForEvent('popup'), tab.evaluate('void open(location.href)')]);
      this.#tabs.push(opened);
      await opened.waitForSelector('assistant-chat');
    } else if (ACTIONS[action].button) {
      const seen = await tab.evaluate((label) => globalThis.person.press(label), ACTIONS[action].button);
      const confirmed =
        action === 'confirm' && seen ? seen.filter((row) => row.status === 'pending' && row.ticked) : [];
      this.#confirmed.push(...confirmed);
      this.account.mayBeGranted ||= confirmed.some((row) => row.remembered && row.amount <= LIMIT);
    }
  }

  /** Waits until nothing more happens by itself. */
  #settle() {
    let calm = 0;
    return this.#eventually(async () => {
      const screens = await Promise.all(this.#tabs.map(look));
      const isBusy = this.account.inFlight > 0 || screens.some(({ busy }) => busy);
      calm = isBusy && !this.account.held ? 0 : calm + 1;
      return calm < 2 ? ['The chat is still busy'] : [];
    });
  }

  async #check() {
    const { runs } = this.account;
    await this.#eventually(async () => {
      const rows = (await Promise.all(this.#tabs.map(look))).flatMap((screen) => screen.rows);
      const records = await this.bank.callsOf(this.user);
      assert.deepEqual(wrongRuns(runs, this.#confirmed), []);
      assert.deepEqual(unapprovedRuns(runs, this.#approved, records), []);
      // These end a call's story, so they may not be wrong even for a moment.
      const final = rows.filter(({ status }) => status === 'succeeded' || status === 'declined');
      assert.deepEqual(contradictions(final, records, runs), []);
      return [...contradictions(rows, records, runs), ...untoldGrants(rows, runs, this.#confirmed, records)];
    });
  }

  async #eventually(findBreaches) {
    const start = Date.now();
    for (let breaches; (breaches = await findBreaches()).length; await sleep(Math.min(200, (Date.now() - start) / 4))) {
      if (Date.now() - start < PATIENCE_MS) continue;
      const screens = await Promise.all(this.#tabs.map((tab) => tab.evaluate('person.read()')));
      assert.fail([...breaches, ...screens.map((text, index) => `Tab ${index}: ${text}`)].join('\n'));
    }
  }
}
