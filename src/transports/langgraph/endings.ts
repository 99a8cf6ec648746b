// What can be said of the calls that no tool message will report.
import type { Report } from '../../model/request/decision.js';
import type { Events } from '../sse.js';
import { textOf } from '../wire.js';
import { callIdsOf } from './pause.js';
import type { SavedThread } from './saved-thread.js';
import type { Snapshot } from './snapshot.js';

/** The error of the one tool that was running when the run failed. Python lets it end the run, with no tool message. */
function toolErrorIn({ thread, tasks }: Snapshot): string | undefined {
  const [{ name, error } = {}, ...others] = tasks;
  const text = thread.status === 'error' && name === 'tools' && others.length === 0 ? textOf(error) : undefined;
  // A tool that was cut off may have had its effect.
  return text && !/^\w*(Cancel|Timeout|Abort)/.test(text) ? text : undefined;
}

/** For a thread that no longer waits at the latest card, and whose messages have been read. */
export function* endingsWithoutResult({ pause, open }: SavedThread, snapshot: Snapshot): Events {
  const { thread, interrupts, isHeld } = snapshot;
  const reports = new Map<string, Report>();
  // Every interrupt was declined, so the graph stays paused for good.
  if (isHeld && interrupts.length === 0) for (const { id } of open) reports.set(id, { status: 'skipped' });

  const hasGoneOn = pause?.answered && thread.status !== 'error';
  for (const interrupt of pause?.interrupts ?? []) {
    for (const callId of callIdsOf(interrupt)) {
      // A call that is named after its interrupt is none of the model's, and never has a result.
      const isUnnamed = callId.startsWith(interrupt.id);
      if (thread.declined.includes(interrupt.id)) reports.set(callId, { status: 'declined' });
      else if (!reports.has(callId) && (isUnnamed || open.some(({ id }) => id === callId))) {
        reports.set(callId, { status: hasGoneOn && (isUnnamed || isHeld) ? 'confirmed' : 'unknown' });
      }
    }
  }

  const toolError = toolErrorIn(snapshot);
  if (toolError && open.length === 1) reports.set(open[0]!.id, { status: 'failed', text: toolError });
  for (const [callId, report] of reports) yield { type: 'outcome', callId, ...report };
}
