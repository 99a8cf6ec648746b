async function* play(steps) {
  for (const step of steps) {
    if (step instanceof Error) throw step;
    if (step instanceof Promise) await step;
    else yield step;
  }
}

/**
 * A transport with a scripted model: each turn is a list of events, errors to throw and promises to wait for.
 * It records the messages in `sent`, the decisions in `verdicts`, and both in `log`.
 */
export function scriptedTransport({ send, decide, ...rest }) {
  const [log, sent, verdicts] = [[], [], []];
  const turnOf = (script, inputs) => (input, turn) => {
    log.push(input);
    inputs.push(input);
    return play(script(input, turn));
  };
  return { ...rest, log, sent, verdicts, send: turnOf(send, sent), decide: turnOf(decide, verdicts) };
}
