import { createHandler } from 'tool-confirmation/server';
import { assistant } from '@/lib/assistant';
import { getLedger } from '@/lib/ledger';
import { signedInUser } from '@/lib/session';

let handler: Promise<ReturnType<typeof createHandler>> | undefined;

async function serve(request: Request) {
  handler ??= getLedger().then((ledger) =>
    createHandler({
      assistant,
      ledger,
      identify: signedInUser,
      onEvent: (event) => console.log(JSON.stringify(event)),
    }),
  );
  return (await handler)(request);
}

export { serve as GET, serve as POST };
