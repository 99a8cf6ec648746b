import { convertToModelMessages, stepCountIs, streamText, tool } from 'ai';
import { runOnce } from 'tool-confirmation/server';
import { getLedger } from '@/lib/ledger';
import { model } from '@/lib/model';
import { signedInUser } from '@/lib/session';
import { refund, refundInput } from '@/lib/store';

export async function POST(request: Request) {
  const user = await signedInUser();
  if (!user?.roles.includes('support')) return new Response('Only support staff can use this chat.', { status: 403 });
  const { id: conversationId, messages } = await request.json();
  const ledger = await getLedger();

  return streamText({
    model,
    instructions: `You help ${user.name} with refunds.`,
    messages: await convertToModelMessages(messages),
    tools: {
      refund: tool({
        inputSchema: refundInput,
        // A browser or a proxy can repeat a request, and the SDK would then run the call again.
        execute(args, { toolCallId, messages }) {
          const id = `${toolCallId}@${messages.length}`;
          const call = { user: user.id, conversationId, id, name: 'refund', args };
          return runOnce(ledger, call, () => refund(args, user.id));
        },
      }),
    },
    toolApproval: { refund: 'user-approval' },
    experimental_toolApprovalSecret: process.env.APPROVAL_SECRET,
    stopWhen: stepCountIs(5),
  }).toUIMessageStreamResponse();
}
