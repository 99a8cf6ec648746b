import { redirect } from 'next/navigation';
import { signedInUser } from '@/lib/session';
import { RefundChat } from './refund-chat';

export default async function Refunds() {
  if (!(await signedInUser())) redirect('/sign-in');
  return (
    <>
      <h1>Refunds</h1>
      <RefundChat />
    </>
  );
}
