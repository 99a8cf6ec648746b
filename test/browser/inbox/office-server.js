// Puts this package's server beside the element tests, at /office/ROLE. The model is scripted.
import { once } from 'node:events';
import { tsImport } from 'tsx/esm/api';

let offices;

/** Middleware for the test runner. The other tests do not wait for the server's source to load. */
export async function officeServer(context, next) {
  if (!context.path.startsWith('/office/')) return next();
  offices ??= tsImport('./offices.ts', import.meta.url);
  context.respond = false;
  const { serve } = await offices;
  await Promise.all([once(context.res, 'close'), serve(context.req, context.res)]);
}
