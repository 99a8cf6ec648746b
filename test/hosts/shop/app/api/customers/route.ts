import { signedInUser } from '@/lib/session';
import { customers } from '@/lib/store';

export async function GET(request: Request) {
  if (!(await signedInUser())) return new Response(null, { status: 401 });
  const query = new URL(request.url).searchParams.get('q')?.trim().toLowerCase() ?? '';
  const found = customers.filter(({ id, name }) => id === query || name.toLowerCase().includes(query));
  return Response.json(found.map(({ id, name }) => ({ value: id, label: name })));
}
