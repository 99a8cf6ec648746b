// Stands in for your sign-in library. It trusts a plain cookie, so never deploy it.
import { cookies } from 'next/headers';

export const staff = [
  { id: 'ann', name: 'Ann', roles: ['support'] },
  { id: 'ben', name: 'Ben', roles: [] },
];

export async function signedInUser() {
  const id = (await cookies()).get('user')?.value;
  return staff.find((user) => user.id === id);
}
