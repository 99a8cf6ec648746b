import { itemsOf, type Flags } from '../command.js';
import { readConfigPart } from '../config/read.js';
import { printSignInLinks } from '../sign-in/links.js';
import { StartError } from '../start-error.js';

export async function run(file: string, flags: Flags): Promise<void> {
  const { user, name, url, hours } = flags as Record<string, string | undefined>;
  if (!user?.trim()) throw new StartError('token needs --user ID, the id of the user to sign in.');
  await printSignInLinks(readConfigPart(file, 'auth'), {
    user: user.trim(),
    roles: itemsOf(flags.role)?.filter(Boolean),
    name,
    url,
    hours: hours === undefined ? undefined : Number(hours),
  });
}
