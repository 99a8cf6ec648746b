import { cookies } from 'next/headers';
import { redirect } from 'next/navigation';
import { staff } from '@/lib/session';

async function signIn(form: FormData) {
  'use server';
  (await cookies()).set('user', String(form.get('user')), { httpOnly: true, sameSite: 'lax' });
  redirect('/');
}

export default function SignIn() {
  return (
    <>
      <h1>Sign in</h1>
      <form action={signIn}>
        {staff.map(({ id, name }) => (
          <button key={id} name="user" value={id}>
            Sign in as {name}
          </button>
        ))}
      </form>
    </>
  );
}
