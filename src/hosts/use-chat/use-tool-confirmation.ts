import { useEffect } from 'react';
import type { ToolCancelEvent, ToolConfirmEvent } from '../../elements/tool-confirmation/events.js';
import type { Outcome } from '../../model/request/decision.js';
import type { ConfirmationRequest, ToolCall, ToolPresentation } from '../../model/request/request.js';
import { toolNameOf, type Part } from '../../transports/ai-sdk/history.js';
import { configOf } from '../../transports/ai-sdk/reply-reader.js';
import { textOf } from '../../transports/wire.js';
import {
  answerTo,
  closePassedOver,
  forgetAnswer,
  isOpen,
  keepAnswer,
  sendAnswers,
  type ApprovalAnswer,
} from './answers.js';
import { isBusy, messageOf, wasAsked, type ChatHelpers, type ChatToolPart } from './chat.js';
import { reportOn } from './report.js';

interface CardProps {
  request?: ConfirmationRequest;
  outcomes?: Outcome[];
  onConfirm?: (event: ToolConfirmEvent) => void;
  onCancel?: (event: ToolCancelEvent) => void;
}

function callOf(part: Part, presentation?: ToolPresentation): ToolCall {
  return {
    title: textOf(part.title),
    hint: textOf(part.approval?.requestReason),
    ...presentation,
    id: part.toolCallId,
    name: toolNameOf(part),
    config: configOf(part.input),
    // The server runs the arguments that the model proposed.
    editable: false,
  };
}

/**
 * The props of a `ToolConfirmation` for one tool part of an AI SDK chat. `chat` is what `useChat` returns, and
 * `presentation` is a catalog entry. A part that needs no approval gets no props, so its card draws nothing.
 */
export function useToolConfirmation(
  chat: ChatHelpers,
  toolPart: ChatToolPart,
  presentation?: Omit<ToolPresentation, 'editable'>,
): CardProps {
  const part = toolPart as Part;
  const message = wasAsked(part) ? messageOf(chat, part) : undefined;
  const isLatest = !!message && message === chat.messages.at(-1);
  const answer = message && answerTo(chat, message, part);
  const busy = isBusy(chat);

  useEffect(() => {
    if (!message) return;
    if (!isOpen(part)) forgetAnswer(chat, message, part);
    else if (!isLatest && !busy) closePassedOver(chat, message, part);
    // An answer may have waited for the reply to end, or for a tool that runs in the page.
    else if (part.state === 'approval-requested' && answerTo(chat, message, part)) void sendAnswers(chat);
  }, [message, part, isLatest, busy]);

  if (!wasAsked(part)) return {};

  function respond(given: ApprovalAnswer): void {
    if (!message) return;
    keepAnswer(chat, message, part, given);
    void sendAnswers(chat);
  }

  const id = textOf(part.approval?.id) ?? toolPart.toolCallId;
  const call = callOf(part, presentation);
  const report = reportOn(part, { answer, isLatest, isBusy: busy });
  return {
    request: { id, tools: [call] },
    outcomes: report ? [{ ...report, requestId: id, key: call.name }] : [],
    onConfirm: () => respond({ approved: true }),
    onCancel: ({ detail }) => respond({ approved: false, reason: detail.decisions[0]?.reason }),
  };
}
